//! The `bench` command.

use super::Console;
use super::options::ThreadsOption;
use crate::bench::{self, Workload};
use crate::error::{Error, Result, ensure};
use crate::lanes::Simd;
use crate::report::terminal::table;
use crate::text::grouped;
use serde::Serialize;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

const HEADER: &str = "date,version,cpu,simd,threads,benchmark,rounds_per_second";
const EXAMPLES: &str = "Examples:
  roshambo bench
  roshambo bench --append history.csv      keep the figures, to see a drift over months
  ROSHAMBO_SIMD=avx2 roshambo bench --json";

/// Measure the engine's throughput on this machine
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Add the figures to this CSV
    #[arg(long, value_name = "FILE")]
    append: Option<PathBuf>,
    /// Seconds to spend on each benchmark; with 0, each is played once
    #[arg(long, value_name = "S", default_value_t = 0.25)]
    seconds: f64,
    /// What scripts/bench-gate compares: every instruction set, on one thread, with no bot
    #[arg(long)]
    gate: bool,
    #[command(flatten)]
    threads: ThreadsOption,
}

/// A row of the CSV, and an object of the JSON.
#[derive(Serialize)]
struct Figure<'a> {
    date: &'a str,
    version: &'a str,
    cpu: &'a str,
    simd: &'a str,
    threads: usize,
    benchmark: &'a str,
    rounds_per_second: u64,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    args.threads.apply()?;
    ensure!((0.0..=60.0).contains(&args.seconds), "--seconds is 0 to 60, not {}", args.seconds);
    let history = args.append.as_deref().map(|path| Ok((path, open_history(path)?))).transpose()?;
    let (date, cpu) = (jiff::Timestamp::now().strftime("%F").to_string(), processor());
    let workloads = workloads(args.gate, console)?;
    let figures = workloads.iter().map(|workload| Figure {
        date: &date,
        version: env!("CARGO_PKG_VERSION"),
        cpu: &cpu,
        simd: workload.simd,
        threads: workload.threads,
        benchmark: &workload.name,
        rounds_per_second: workload.rounds_per_second(Duration::from_secs_f64(args.seconds)) as u64,
    });
    let figures: Vec<_> = figures.collect();

    if let Some((path, file)) = history {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(file);
        let written = figures
            .iter()
            .try_for_each(|figure| writer.serialize(figure))
            .and_then(|()| Ok(writer.flush()?));
        written.map_err(|error| Error::cannot_write(path, error))?;
    }
    if console.json {
        console.say_json(&figures);
        return Ok(());
    }
    console.say(format_args!(
        "roshambo {} on {cpu}, with {}\n",
        env!("CARGO_PKG_VERSION"),
        Simd::best().name()
    ));
    let rows = figures.iter().map(|it| {
        vec![
            it.benchmark.into(),
            it.simd.into(),
            it.threads.to_string(),
            grouped(it.rounds_per_second),
        ]
    });
    console.say(table(&["<benchmark", "<simd", "threads", "rounds a second"], rows).trim_end());
    Ok(())
}

fn workloads(gate: bool, console: &Console) -> Result<Vec<Workload>> {
    let mut workloads = if gate { bench::kernels() } else { bench::kernels_on([Simd::best()]) };
    workloads.push(bench::champion());
    workloads.extend(
        bench::tournaments()?.into_iter().filter(|workload| !gate || workload.threads == 1),
    );
    if !gate {
        match bench::bot_round_trip() {
            Ok(workload) => workloads.push(workload),
            Err(error) => console.note(format_args!("a bot's round trip is left out: {error}")),
        }
    }
    Ok(workloads)
}

fn processor() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand =
        system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).into()
}

/// Opens the CSV for more rows, with its header and on a new line.
fn open_history(path: &Path) -> Result<File> {
    let open = || {
        let mut file = File::options().create(true).read(true).append(true).open(path)?;
        let mut header = Vec::new();
        BufReader::new(&file).take(1024).read_until(b'\n', &mut header)?;
        let header = String::from_utf8_lossy(&header).replace(['\u{feff}', '"'], "");
        if header.is_empty() {
            writeln!(file, "{HEADER}")?;
        } else if !header.trim().eq_ignore_ascii_case(HEADER) {
            return Err(std::io::Error::other(format!("its first line is not {HEADER}")));
        }
        let mut last = [0];
        file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
        if last != *b"\n" {
            writeln!(file)?;
        }
        Ok(file)
    };
    open().map_err(|error| Error::input(format!("cannot append to {}: {error}", path.display())))
}

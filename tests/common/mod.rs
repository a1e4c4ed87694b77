//! What the tests of the real binary share.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_roshambo");

/// A row of a CSV, by column.
pub type Row = BTreeMap<String, String>;

/// A file of the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// An empty folder in which to run the binary, removed afterwards.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        let text = std::fs::read_to_string(self.path(name));
        without_markup(text.unwrap_or_else(|error| panic!("{name}: {error}")))
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// What a folder holds, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Fails unless two runs have the same CSVs, byte for byte.
    #[track_caller]
    pub fn assert_same_csvs(&self, one: &str, other: &str) {
        let csvs = |run| {
            self.names(run).into_iter().filter(|name| name.ends_with(".csv")).collect::<Vec<_>>()
        };
        assert!(csvs(one).contains(&"standings.csv".into()) && csvs(one) == csvs(other));
        for name in csvs(one) {
            assert!(
                self.read(&format!("{one}/{name}")) == self.read(&format!("{other}/{name}")),
                "{name} differs"
            );
        }
    }

    /// Fails unless a CSV has the rows of an older one. Columns may have been added on the right.
    #[track_caller]
    pub fn assert_same_columns(&self, older: &str, newer: &str) {
        let (then, mut now) = (self.rows(older), self.rows(newer));
        now.iter_mut().for_each(|row| row.retain(|column, _| then[0].contains_key(column)));
        assert_eq!(now, then, "{newer}");
    }

    /// The binary with these arguments, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.run_with_input(arguments, "")
    }

    /// The same from one of its folders.
    pub fn run_in(&self, folder: &str, arguments: &str) -> Output {
        self.command(arguments).current_dir(self.path(folder)).output().unwrap().into()
    }

    /// Has LibreOffice save files in another format.
    #[track_caller]
    pub fn convert(&self, soffice: &Path, arguments: &str) {
        let mut command = Command::new(soffice);
        command.arg(format!("-env:UserInstallation=file://{}", self.path("profile").display()));
        command.args(["--headless", "--convert-to"]).args(arguments.split(' '));
        succeed(command.current_dir(self.0.path()));
    }

    pub fn run_with_input(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Output {
        assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap()
            .into()
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Output {
        self.run(arguments).expect(0)
    }

    /// Runs a command that must be refused as bad input, and gives the message.
    #[track_caller]
    pub fn refused(&self, arguments: &str) -> String {
        self.run(arguments).expect(2).stderr
    }
}

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| without_markup(String::from_utf8_lossy(bytes).into_owned());
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

/// Fails on the mark of an option, raw or escaped, so that every test looks for one in all it reads.
fn without_markup(text: String) -> String {
    assert!(!text.contains("[opt\0") && !text.contains(r"[opt\u"), "raw markup in:\n{text}");
    text
}

/// Runs another program, which must succeed.
#[track_caller]
pub fn succeed(command: &mut Command) -> Output {
    Output::from(command.output().unwrap()).expect(0)
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// A row of a run's `pairs.csv`.
#[track_caller]
pub fn pair_row(sandbox: &Sandbox, run: &str, strategy: &str, opponent: &str) -> Row {
    let rows = sandbox.rows(&format!("{run}/pairs.csv"));
    rows.into_iter().find(|row| row["strategy"] == strategy && row["opponent"] == opponent).unwrap()
}

/// Waits for something that must happen. The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !condition() {
        assert!(start.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

/// The first of these system programs that is on the path. A version manager's shim has to run.
pub fn program(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let mut candidates =
        names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    let is_shim = |path: &Path| path.parent().is_some_and(|folder| folder.ends_with("shims"));
    let runs = |path: &Path| {
        Command::new(path).arg("--version").output().is_ok_and(|output| output.status.success())
    };
    candidates
        .find(|path| path.is_file() && (!is_shim(path) || runs(path)))
        .or_else(|| skip(names[0]))
}

/// `python3`, if it has these packages. `scripts/test` installs them.
pub fn python_with(packages: &str) -> Option<PathBuf> {
    // They are only looked for, since `axelrod` takes many seconds to import.
    let find =
        "import importlib.util as it, sys; sys.exit(None in map(it.find_spec, sys.argv[1:]))";
    let check = Command::new("python3").args(["-c", find]).args(packages.split(", ")).output();
    if check.is_ok_and(|output| output.status.success()) {
        program(&["python3"])
    } else {
        skip(packages)
    }
}

/// Fails the running test, which cannot go on without something. Under `ROSHAMBO_TEST_ALLOW_SKIP`
/// it only notes the test, for `scripts/test` to list.
pub fn skip<T>(missing: &str) -> Option<T> {
    use std::io::Write;
    let line = format!("{} (needs {missing})\n", std::thread::current().name().unwrap_or("a test"));
    assert!(
        std::env::var_os("ROSHAMBO_TEST_ALLOW_SKIP").is_some_and(|value| !value.is_empty()),
        "cannot run {line}Use scripts/test, which installs or names what the tests need, \
         or set ROSHAMBO_TEST_ALLOW_SKIP=1."
    );
    if let Some(list) = std::env::var_os("ROSHAMBO_TEST_SKIPPED") {
        let mut list = std::fs::File::options().create(true).append(true).open(list).unwrap();
        list.write_all(line.as_bytes()).unwrap();
    }
    // The test harness would hide what `eprint!` writes, since the test passes.
    std::io::stderr().write_all(format!("skipped {line}").as_bytes()).unwrap();
    None
}

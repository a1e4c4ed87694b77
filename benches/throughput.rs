//! Criterion benchmarks. Each element of throughput is one round.

use criterion::{Criterion, Throughput};
use roshambo::bench::{self, Workload};
use std::time::Duration;

fn main() -> roshambo::Result<()> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    // A strategy whose time grows faster than the match shows a lower rate at the second length.
    let strategies = [1_000, 10_000].into_iter().flat_map(bench::strategies);
    let bots = bench::bot_round_trips().collect::<roshambo::Result<Vec<_>>>()?;
    let whole = bench::tournaments()?.into_iter().chain(bench::corners()?);
    let whole = whole.chain([bench::search()?]).chain(bots);
    for workload in bench::kernels().into_iter().chain(strategies).chain(whole) {
        measure(&mut criterion, &workload);
    }
    criterion.final_summary();
    Ok(())
}

fn measure(criterion: &mut Criterion, workload: &Workload) {
    let mut group = criterion.benchmark_group(&workload.name);
    group.throughput(Throughput::Elements(workload.play()));
    let variant = format!("{}/{}-thread", workload.simd, workload.threads);
    group.bench_function(variant, |bencher| bencher.iter(|| workload.play()));
}

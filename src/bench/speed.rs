//! From samples to the speed of a strategy, and to how much slower it is than a baseline.

use super::median::{median, with_bounds};
use super::sample::{Sample, Sampler};
use super::{Figure, Measurement, Versus};
use crate::error::{Result, ensure};
use crate::observer::Observer;
use crate::strategy::Entrant;
use std::time::Duration;

/// The sample counts at which a comparison may stop. Without a baseline, the first is used.
const LOOKS: [usize; 4] = [12, 24, 48, 96];
/// The tail probability on each side of a 95% interval.
const ALPHA: f64 = 0.025;

#[derive(Clone, Copy)]
pub(crate) struct Baseline<'a> {
    pub entrant: &'a Entrant,
    /// The slowdown that is allowed, in percent.
    pub threshold: f64,
}

impl Sampler<'_> {
    /// A figure for each entrant, and then for any baseline. Each plays for about `budget`, and
    /// for up to eight times that in a close comparison.
    pub(crate) fn measure(
        &self,
        entrants: &[&Entrant],
        baseline: Option<Baseline>,
        budget: Duration,
        observer: &dyn Observer,
    ) -> Result<Vec<Figure>> {
        let (length, add) =
            (budget / LOOKS[0] as u32, observer.counter(entrants.len() as u64, "strategies"));
        let (mut figures, mut of_baseline) = (Vec::new(), None);
        for &entrant in entrants {
            if let Some(baseline) = baseline {
                // Bonferroni's correction, over every look at every entrant.
                let alpha = ALPHA / (LOOKS.len() * entrants.len()) as f64;
                let ([mine, theirs], versus) = self.compare(entrant, baseline, length, alpha)?;
                figures.push(Figure { versus, ..figure(entrant, &mine, observer)? });
                of_baseline.get_or_insert((baseline.entrant, theirs));
            } else {
                let samples = (0..LOOKS[0]).map(|_| Ok(self.sample(&[entrant], length)?.remove(0)));
                figures.push(figure(entrant, &samples.collect::<Result<Vec<_>>>()?, observer)?);
            }
            add(1);
        }
        if let Some((entrant, samples)) = of_baseline {
            figures.push(figure(entrant, &samples, observer)?);
        }
        Ok(figures)
    }

    /// Samples both until it is clear on which side of the threshold the slowdown lies.
    fn compare(
        &self,
        entrant: &Entrant,
        Baseline { entrant: other, threshold }: Baseline,
        length: Duration,
        alpha: f64,
    ) -> Result<([Vec<Sample>; 2], Option<Versus>)> {
        let (mut mine, mut theirs, mut slowdown) = (Vec::new(), Vec::new(), None);
        for count in LOOKS {
            while mine.len() < count {
                // Each goes first in every other sample.
                let (both, first) = ([entrant, other], mine.len() % 2);
                let mut samples = self.sample(&[both[first], both[1 - first]], length)?;
                mine.push(samples.remove(first));
                theirs.append(&mut samples);
            }
            let ratios = mine
                .iter()
                .zip(&theirs)
                .map(|(a, b)| a.seconds_per_round() / b.seconds_per_round());
            slowdown = with_bounds(ratios.map(|ratio| 100.0 * (ratio - 1.0)), alpha);
            if slowdown.is_some_and(|it| it.low > threshold || it.high <= threshold) {
                break;
            }
        }
        let versus = slowdown.map(|slowdown| Versus {
            baseline: other.name.clone(),
            slower_percent: slowdown.into(),
            threshold_percent: threshold,
            regression: slowdown.low > threshold,
        });
        Ok(([mine, theirs], versus))
    }
}

fn figure(entrant: &Entrant, samples: &[Sample], observer: &dyn Observer) -> Result<Figure> {
    let name = entrant.name();
    ensure!(
        samples.iter().all(|it| it.rounds > 0),
        "{name} cannot be timed in matches of one round, as a bot's first move counts as loading"
    );
    if samples.iter().any(|it| it.timed_out) {
        observer.note(format_args!(
            "only the start of {name}'s matches was timed, as they are slow; a higher [opt\0seconds] times more"
        ));
    }
    let round = with_bounds(samples.iter().map(Sample::seconds_per_round), ALPHA);
    let start = with_bounds(samples.iter().filter_map(|it| Some(it.start?.as_secs_f64())), ALPHA);
    let moves = || samples.iter().flat_map(|it| &it.moves).map(Duration::as_secs_f64);
    Ok(Figure {
        start_seconds: start.map(Measurement::from),
        median_move_seconds: start.map(|_| median(moves())),
        worst_move_seconds: moves().reduce(f64::max),
        ..Figure::new(name, round.expect("the first look has enough samples").into())
    })
}

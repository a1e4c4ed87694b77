//! From `order=1..3,decay=0.9,1` to every combination of the values.

use crate::error::{Error, Result, ensure};
use crate::strategy::parameter::{Assignment, Kind, Parameter};
use crate::text::did_you_mean;

const MAX_SWEEP: usize = 200;
/// A range is counted in billionths, so that steps of 0.1 land exactly on its end.
const UNIT: f64 = 1e9;

pub(super) fn expand(parameters: &[Parameter], typed: &str) -> Result<Vec<Assignment>> {
    let mut assignments = vec![Assignment::new()];
    for values in values_of_each(parameters, typed)? {
        ensure!(assignments.len() * values.len() <= MAX_SWEEP, "{}", too_many());
        let values: Vec<_> =
            if values.is_empty() { vec![None] } else { values.into_iter().map(Some).collect() };
        assignments = (assignments.iter())
            .flat_map(|start| values.iter().map(|v| start.iter().chain([v]).cloned().collect()))
            .collect();
    }
    Ok(assignments)
}

/// A piece with no `=` is one more value for the parameter before it.
fn values_of_each(parameters: &[Parameter], typed: &str) -> Result<Vec<Vec<String>>> {
    let mut values = vec![Vec::new(); parameters.len()];
    let mut current = None;
    for piece in typed.split(',').map(str::trim).filter(|piece| !piece.is_empty()) {
        let (index, text) = match (piece.split_once('='), current) {
            (Some((name, text)), _) => {
                let index = index_of(parameters, name.trim())?;
                ensure!(values[index].is_empty(), "{} is given twice", name.trim());
                (index, text.trim())
            }
            (None, Some(index)) => (index, piece),
            (None, None) => {
                let Parameter { name, default, .. } = parameters[0];
                let form = format!("a parameter is NAME=VALUE, as in {name}={default}");
                return Err(Error::input(format!("{form}, not '{piece}'")));
            }
        };
        current = Some(index);
        values[index].extend(range(
            text,
            parameters[index].kind == Kind::Fraction,
            MAX_SWEEP,
            &too_many(),
        )?);
        ensure!(values[index].len() <= MAX_SWEEP, "{}", too_many());
    }
    Ok(values)
}

fn index_of(parameters: &[Parameter], name: &str) -> Result<usize> {
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
    names.iter().position(|&known| known == name).ok_or_else(|| {
        let hint = did_you_mean(name, names.iter().copied());
        Error::input(format!("no parameter is called '{name}' (it has {}){hint}", names.join(", ")))
    })
}

/// The values of `FROM..TO` or `FROM..TO..STEP`, with both ends. Any other text is one value.
pub(crate) fn range(
    text: &str,
    needs_step: bool,
    most: usize,
    too_many: &str,
) -> Result<Vec<String>> {
    if !text.contains("..") {
        return Ok(vec![text.into()]);
    }
    let units = |part: &str| {
        let number = part.trim().parse().ok().filter(|it| (0.0..=1e6).contains(it));
        number.map(|number: f64| (number * UNIT).round() as u64)
    };
    let (from, to, step) = match text.split("..").map(units).collect::<Vec<_>>()[..] {
        [Some(from), Some(to)] => {
            ensure!(!needs_step, "the sweep '{text}' needs a step, as in {text}..0.1");
            (from, to, UNIT as u64)
        }
        [Some(from), Some(to), Some(step @ 1..)] => (from, to, step),
        _ => {
            let form = "a sweep is FROM..TO or FROM..TO..STEP, with numbers from 0 to a million";
            return Err(Error::input(format!("{form} and a step above 0, not '{text}'")));
        }
    };
    ensure!(from <= to, "the sweep '{text}' runs backwards; put the lower end first");
    ensure!((to - from) / step < most as u64, "{too_many}");
    Ok((0..=(to - from) / step).map(|it| ((from + it * step) as f64 / UNIT).to_string()).collect())
}

fn too_many() -> String {
    format!("a sweep makes at most {MAX_SWEEP} entrants")
}

//! Numbers as text.

use crate::analysis::Gap;
use crate::text::grouped;

/// Rounds to this many places, and never writes `-0`.
pub(super) fn decimals(number: f64, places: usize) -> String {
    let mut text = Vec::new();
    push_decimals(&mut text, number, places, b'.');
    String::from_utf8(text).expect("a number is ASCII")
}

/// The number that [`decimals`] spells.
pub(super) fn rounded(number: f64, places: usize) -> f64 {
    match in_last_places(number, places) {
        Some(units) => units as f64 / 10_u64.pow(places as u32) as f64,
        None => decimals(number, places).parse().unwrap_or(number),
    }
}

/// The nearest whole number of last places, unless that is huge or close to a tie. A large field
/// has millions of numbers, so the slow, exact rounding of `format!` is kept for those.
#[inline(always)]
fn in_last_places(number: f64, places: usize) -> Option<i64> {
    let scaled = number * 10_u64.saturating_pow(places as u32) as f64;
    let nearest = (scaled + 0.5_f64.copysign(scaled)) as i64;
    (places <= 9 && scaled.abs() < 1e11 && (scaled - nearest as f64).abs() < 0.499)
        .then_some(nearest)
}

/// Appends [`decimals`].
pub(super) fn push_decimals(text: &mut Vec<u8>, number: f64, places: usize, point: u8) {
    let Some(units) = in_last_places(number, places) else {
        let exact = format!("{number:.places$}");
        let is_zero = exact.bytes().all(|byte| b"-0.".contains(&byte));
        let exact = if is_zero { exact.trim_start_matches('-') } else { &exact };
        return text.extend(exact.bytes().map(|byte| if byte == b'.' { point } else { byte }));
    };
    if units < 0 {
        text.push(b'-');
    }
    push_digits(text, units.unsigned_abs(), places + 1);
    if places > 0 {
        text.insert(text.len() - places, point);
    }
}

/// With zeros in front, up to `width`. Most numbers are short, so this beats copying from a buffer.
#[inline(always)]
pub(super) fn push_digits(text: &mut Vec<u8>, mut number: u64, width: usize) {
    let start = text.len();
    while number > 0 || text.len() < start + width {
        text.push(b'0' + (number % 10) as u8);
        number /= 10;
    }
    text[start..].reverse();
}

/// With a plus sign if it is positive.
pub(super) fn signed(number: f64, places: usize) -> String {
    let text = decimals(number, places);
    if rounded(number, places) > 0.0 { format!("+{text}") } else { text }
}

pub(super) fn range(low: f64, high: f64, places: usize) -> String {
    format!("{} to {}", decimals(low, places), decimals(high, places))
}

pub(super) fn count(number: f64) -> String {
    grouped(number as u64)
}

/// Finer times than a tenth of a millisecond would be mostly the pipe's and the scheduler's.
pub(super) fn time_a_move(seconds: f64) -> String {
    match 1000.0 * seconds {
        ..0.1 => "<0.1 ms".into(),
        milliseconds @ ..10.0 => format!("{milliseconds:.1} ms"),
        milliseconds @ ..1000.0 => format!("{milliseconds:.0} ms"),
        _ => format!("{seconds:.1} s"),
    }
}

pub(super) fn percent(share: f64) -> String {
    percentage(share, 1) + "%"
}

pub(super) fn whole_percent(share: f64) -> String {
    percentage(share, 0) + "%"
}

/// Never 0% or 100%: no model lets a strategy die out entirely, though its share can underflow.
pub(super) fn share_of_population(share: f64) -> String {
    percent(share.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON))
}

/// A share in percent, without the sign. Rounding never gives 0 or 100: it gives `<1` or `>99`.
pub(super) fn percentage(share: f64, places: usize) -> String {
    let step = || libm::exp10(-(places as f64));
    match rounded(100.0 * share, places) {
        0.0 if share > 0.0 => format!("<{}", decimals(step(), places)),
        100.0 if share < 1.0 => format!(">{}", decimals(100.0 - step(), places)),
        _ => decimals(100.0 * share, places),
    }
}

/// Like [`decimals`], but what would be rounded to 0 keeps its first digit, as in `3e-7`.
pub(super) fn never_zero(number: f64, places: usize) -> String {
    let is_lost = number != 0.0 && rounded(number, places) == 0.0;
    if is_lost { format!("{number:.0e}") } else { decimals(number, places) }
}

/// A lead over the next entrant, and the matches a pair that it would take to settle it.
pub(super) fn lead(gap: Gap) -> String {
    match gap {
        Gap::Clear => "clear".into(),
        Gap::Unclear(more @ ..1_000_000) => format!("unsure (+{})", grouped(more)),
        Gap::Unclear(_) => "unsure (+millions)".into(),
        Gap::Level => "level".into(),
        Gap::Twins => "same strategy".into(),
    }
}

/// What [`lead`] means by "unsure".
pub(super) const UNSURE: &str = "unsure (+N): the evidence cannot separate the two. If the gap is \
    as large as it looks, about N more matches a pair would.";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_none_is_0_and_only_all_is_100() {
        let shares = [0.0, 1e-300, 0.004, 281.0 / 282.0, 0.99999, 1.0];
        assert_eq!(shares.map(whole_percent), ["0%", "<1%", "<1%", ">99%", ">99%", "100%"]);
        assert_eq!(shares.map(percent), ["0.0%", "<0.1%", "0.4%", "99.6%", ">99.9%", "100.0%"]);
        assert_eq!([0.0, -3.2e-7, 0.04].map(|gain| never_zero(gain, 2)), ["0.00", "-3e-7", "0.04"]);
    }

    #[test]
    fn decimals_round_as_the_standard_library_does() {
        let mut dice = crate::Dice::seeded(0);
        let ties = [0.5, 2.5, 0.125, 0.0000005, 1.0000005, 99999.9999995, 1e300, f64::NAN];
        let random = (0..5000).map(|power| 0.6 + dice.unit() * 10_f64.powi(power % 18 - 3));
        for number in ties.into_iter().chain(random) {
            for places in [0, 2, 6, 12, 25] {
                assert_eq!(decimals(number, places), format!("{number:.places$}"));
                let negative = -1.0 - number;
                assert_eq!(decimals(negative, places), format!("{negative:.places$}"));
                for number in [number, negative].into_iter().filter(|it| it.is_finite()) {
                    assert_eq!(Ok(rounded(number, places)), decimals(number, places).parse());
                }
            }
        }
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!(
            [decimals(-1e-9, 6), decimals(-0.0, 0), signed(0.001, 2)],
            ["0.000000", "0", "0.00"]
        );
        assert_eq!([decimals(-0.5, 1), signed(0.5, 1)], ["-0.5", "+0.5"]);
    }
}

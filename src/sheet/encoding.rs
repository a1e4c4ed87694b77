//! From a file's bytes to its text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file is looked at to guess its encoding.
const SAMPLE: usize = 1 << 16;

/// The text, with `\n` for every kind of line end.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, rest @ ..] => utf32(rest, u32::from_be_bytes),
        // A byte-order mark outranks the guess.
        _ => guess(bytes).decode(bytes).0.into_owned(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (units, _) = bytes.as_chunks();
    units
        .iter()
        .map(|&it| char::from_u32(unit(it)).unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let zeros = |from| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even.abs_diff(odd) > sample.len() / 8 {
        return if odd > even { UTF_16LE } else { UTF_16BE };
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // A few lone accents are too little for the detector, unlike the words of another script.
    if !sample.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii())) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn legacy_encodings_are_recognised() {
        for (text, encoding) in [
            ("winner,loser\népée,bouclier\n", WINDOWS_1252),
            ("winner,loser\nкамень,ножницы\nножницы,бумага\n", encoding_rs::WINDOWS_1251),
            ("winner,loser\nグー,チョキ\nチョキ,パー\n", encoding_rs::SHIFT_JIS),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }
}

//! Small numbers for the names of players and matches.

use crate::error::{Result, ensure};
use crate::sheet::{Origin, fold, quoted};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Names(FxHashMap<Box<str>, u32>);

impl Names {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn number(&mut self, name: &str) -> Result<u32> {
        if let Some(&number) = self.0.get(name) {
            return Ok(number);
        }
        ensure!(
            !name.contains('\u{fffd}'),
            "{} is not in the encoding of the rows before it; save the file as UTF-8",
            quoted(name)
        );
        let number = self.0.len() as u32;
        self.0.insert(name.into(), number);
        Ok(number)
    }

    /// Returns the sorted names, and each number's index among them, so that the order of rows
    /// cannot matter. Spellings that differ only in case or spacing are one name.
    pub fn sorted(self, origin: &Origin) -> (Vec<Box<str>>, Vec<u32>) {
        let folded = |name: &str| {
            (!name.bytes().all(|it| it.is_ascii_digit())).then(|| fold(name).into_boxed_str())
        };
        let mut all: Vec<_> =
            self.0.into_iter().map(|(name, number)| (folded(&name), name, number)).collect();
        // The shorter comes first, so that 9 comes before 10.
        fn order((folded, name, _): &(Option<Box<str>>, Box<str>, u32)) -> (usize, &str) {
            let key = folded.as_deref().unwrap_or(name);
            (key.len(), key)
        }
        all.sort_unstable_by(|a, b| (order(a), &a.1).cmp(&(order(b), &b.1)));
        let (mut names, mut places, mut is_noted) = (Vec::new(), vec![0; all.len()], false);
        for same in all.chunk_by_mut(|a, b| order(a) == order(b)) {
            if let ([a, b, ..], false) = (&*same, is_noted) {
                let [a, b] = [a, b].map(|it| quoted(&it.1));
                origin.note(format_args!(
                    "names that differ only in case or spacing are one, such as {a} and {b}"
                ));
                is_noted = true;
            }
            same.iter().for_each(|it| places[it.2 as usize] = names.len() as u32);
            names.push(std::mem::take(&mut same[0].1));
        }
        (names, places)
    }
}

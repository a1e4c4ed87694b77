//! The roll of each round of one match: the readable reference for the vector dice.
//!
//! Stream `page` of a key holds one 16-bit word for every match. A match takes its rolls from its
//! word of page 0, then of page 1, and so on. A rejected word is replaced by the one at the same
//! position in the page's next attempt.

use super::die::Radix;
use super::{Die, Key, chacha};
use crate::lanes::{Lanes, Portable};

/// The matches whose words are in one block of ChaCha's output.
pub(crate) const MATCHES_PER_BLOCK: usize = 32;
/// The narrowest vector makes this many blocks at once.
const PAGES_AT_ONCE: usize = Portable::WORDS;
/// Bounds the memory of very long matches.
const PAGES_KEPT: usize = 1 << 14;

/// A page's words for the matches of one block.
type Words = [u16; MATCHES_PER_BLOCK];

/// Rolls one die for one side of a pair, match after match.
#[derive(Debug)]
pub(crate) struct Rolls {
    key: Key,
    die: Die,
    radix: Radix,
    index: u64,
    /// The accepted words of this match and its neighbours, from the page `first_page` on.
    pages: Vec<Words>,
    first_page: u32,
    next_page: u32,
    word: u16,
    digits_left: u32,
}

impl Rolls {
    pub(crate) fn new(key: Key, die: Die) -> Self {
        let (radix, pages) = (die.radix(), Vec::new());
        Self {
            key,
            die,
            radix,
            index: 0,
            pages,
            first_page: 0,
            next_page: 0,
            word: 0,
            digits_left: 0,
        }
    }

    /// Goes to the first round of a match.
    pub(crate) fn begin(&mut self, index: u64) {
        if block_of(index) != block_of(self.index) || self.first_page > 0 {
            self.pages.clear();
        }
        (self.index, self.first_page, self.next_page, self.digits_left) = (index, 0, 0, 0);
    }

    #[inline(always)]
    pub(crate) fn next_roll(&mut self) -> u32 {
        match self.die {
            Die::Exact(_) => self.next_digit(),
            Die::Fine => (0..4).fold(0, |roll, offset| roll | self.next_digit() << (8 * offset)),
        }
    }

    #[inline(always)]
    fn next_digit(&mut self) -> u32 {
        if self.digits_left == 0 {
            self.next_word();
        }
        self.digits_left -= 1;
        self.radix.next_digit(&mut self.word)
    }

    #[inline(always)]
    fn next_word(&mut self) {
        if self.next_page.wrapping_sub(self.first_page) as usize == self.pages.len() {
            self.add_pages();
        }
        let words = &self.pages[self.next_page.wrapping_sub(self.first_page) as usize];
        self.word = words[self.index as usize % MATCHES_PER_BLOCK];
        self.next_page = self.next_page.wrapping_add(1);
        self.digits_left = self.radix.digits;
    }

    #[cold]
    fn add_pages(&mut self) {
        if self.pages.len() == PAGES_KEPT {
            self.pages.clear();
            self.first_page = self.next_page;
        }
        let (mut pages, mut attempt) = (self.next_pages(0), 0);
        let words = pages.as_flattened_mut();
        // With no early exit, the compiler tests many words at once.
        while words.iter().fold(false, |any, &word| any | !self.radix.accepts(word)) {
            attempt += 1;
            for (word, &spare) in words.iter_mut().zip(self.next_pages(attempt).as_flattened()) {
                if !self.radix.accepts(*word) {
                    *word = spare;
                }
            }
        }
        self.pages.extend(pages);
    }

    /// A block's sixteen low halves come first and then its high halves, which is the order in
    /// which a vector of blocks yields them.
    fn next_pages(&self, attempt: u32) -> [Words; PAGES_AT_ONCE] {
        let numbers = Portable::from_words(|ahead| self.next_page.wrapping_add(ahead as u32));
        let block = block_of(self.index);
        let [low, high, attempt] =
            [block as u32, (block >> 32) as u32, attempt].map(Portable::splat);
        let mut pages = [[0; _]; _];
        let blocks = chacha::blocks_at(&self.key, [low, high, numbers, attempt]);
        for (offset, of_pages) in blocks.into_iter().enumerate() {
            for (words, both) in pages.iter_mut().zip(of_pages.to_array()) {
                (words[offset], words[offset + 16]) = (both as u16, (both >> 16) as u16);
            }
        }
        pages
    }
}

/// The number of the block that has a match's words.
fn block_of(index: u64) -> u64 {
    index / MATCHES_PER_BLOCK as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng;

    #[test]
    fn a_match_rolls_its_word_of_each_stream_of_rand_chacha_however_long_it_is() {
        let [key, _] = Key::for_pair(5, ["a", "b"]);
        let mut rolls = Rolls::new(key, Die::Exact(1 << 14));
        for index in [9_999_999_970, 9_999_999_999, 3] {
            rolls.begin(index);
            for page in 0..PAGES_KEPT as u64 + 9 {
                let mut stream = key.stream(page);
                stream.set_word_pos((index / 32 * 16 + index % 16).into());
                let word = stream.next_u32() >> (index & 16) & 0xffff;
                assert_eq!(rolls.next_roll(), word >> 2, "match {index}, page {page}");
            }
        }
    }
}

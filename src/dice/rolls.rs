//! The roll of each round of one match: the readable reference for the vector dice.
//!
//! Stream `page` of a key holds one 16-bit word for every match. A match takes its rolls from its
//! word of page 0, then of page 1, and so on. A rejected word is replaced by the one at the same
//! position in the page's next attempt.

use super::die::Radix;
use super::{Die, Key};
use rand::Rng;

/// The matches whose words are in one block of ChaCha's output.
pub(crate) const MATCHES_PER_BLOCK: usize = 32;
/// `rand_chacha` makes four blocks at once, so neighbouring matches come free.
const NEIGHBOURS: usize = 4 * MATCHES_PER_BLOCK;
/// Bounds the memory of very long matches.
const PAGES_KEPT: usize = 1 << 14;

fn stream_number(page: u32, attempt: u32) -> u64 {
    u64::from(attempt) << 32 | u64::from(page)
}

/// Rolls one die for one side of a pair, match after match.
#[derive(Debug)]
pub(crate) struct Rolls {
    key: Key,
    die: Die,
    radix: Radix,
    index: u64,
    /// The accepted words of this match and its neighbours, by page.
    pages: Vec<[u16; NEIGHBOURS]>,
    next_page: u32,
    word: u16,
    digits_left: u32,
}

impl Rolls {
    pub(crate) fn new(key: Key, die: Die) -> Self {
        let (radix, pages) = (die.radix(), Vec::new());
        Self { key, die, radix, index: 0, pages, next_page: 0, word: 0, digits_left: 0 }
    }

    /// Goes to the first round of a match.
    pub(crate) fn begin(&mut self, index: u64) {
        if index / NEIGHBOURS as u64 != self.index / NEIGHBOURS as u64 {
            self.pages.clear();
        }
        (self.index, self.next_page, self.digits_left) = (index, 0, 0);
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
        let offset = (self.index % NEIGHBOURS as u64) as usize;
        self.word = match self.pages.get(self.next_page as usize) {
            Some(words) => words[offset],
            None => self.new_page()[offset],
        };
        self.next_page = self.next_page.wrapping_add(1);
        self.digits_left = self.radix.digits;
    }

    #[cold]
    fn new_page(&mut self) -> [u16; NEIGHBOURS] {
        let words = self.accepted_words(self.next_page);
        if self.pages.len() < PAGES_KEPT {
            self.pages.push(words);
        }
        words
    }

    fn accepted_words(&self, page: u32) -> [u16; NEIGHBOURS] {
        let mut words = self.words(page, 0);
        let mut attempt = 0;
        // With no early exit, the compiler tests many words at once.
        while words.iter().fold(false, |any, &word| any | !self.radix.accepts(word)) {
            attempt += 1;
            for (word, spare) in words.iter_mut().zip(self.words(page, attempt)) {
                if !self.radix.accepts(*word) {
                    *word = spare;
                }
            }
        }
        words
    }

    /// A block's sixteen low halves come first and then its high halves, which is the order in
    /// which a vector of blocks yields them.
    fn words(&self, page: u32, attempt: u32) -> [u16; NEIGHBOURS] {
        let mut stream = self.key.stream(stream_number(page, attempt));
        stream.set_word_pos((self.index / NEIGHBOURS as u64 * NEIGHBOURS as u64 / 2).into());
        let (mut bytes, mut words) = ([0; 2 * NEIGHBOURS], [0; NEIGHBOURS]);
        stream.fill_bytes(&mut bytes);
        let blocks = bytes.as_chunks::<4>().0.chunks_exact(16);
        for (words, block) in words.chunks_exact_mut(MATCHES_PER_BLOCK).zip(blocks) {
            for (offset, &bytes) in block.iter().enumerate() {
                let both = u32::from_le_bytes(bytes);
                (words[offset], words[offset + 16]) = (both as u16, (both >> 16) as u16);
            }
        }
        words
    }
}

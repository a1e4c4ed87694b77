//! What some code does with a variable or a field, as far as the tokens around its name show.

use super::lexer::{Kind, Token};
use super::outline::Outline;
use std::ops::Range;

pub(super) const EQUALITIES: &str = "== === != !==";
const OF_LISTS: &str = "map filter forEach reduce join push pop shift every some find findLast sort \
    reverse flatMap entries toReversed last first each each_cons tally select inject any? sample \
    group_by max_by zip each_with_index";
const OF_STRINGS: &str = "charAt substring substr split match matchAll endsWith startsWith replace \
    toUpperCase toLowerCase trim chars each_char scan end_with? upcase downcase to_sym to_s toString";
/// These give another result for a list of letters than for a string, without failing.
const SEARCHES: &str = "slice indexOf lastIndexOf includes concat index rindex include?";
const OF_BOTH: &str = "length size count at empty? nil?";

pub(super) struct Usage<'a> {
    file: &'a Outline,
    places: Vec<usize>,
}

impl<'a> Usage<'a> {
    pub fn of_variable(name: &str, file: &'a Outline, range: Range<usize>) -> Self {
        Self { file, places: file.find(name, range).filter(|&at| !file.is_member(at)).collect() }
    }

    pub fn of_field(name: &str, file: &'a Outline) -> Self {
        Self { file, places: file.find(name, file.all()).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Whether the tokens after any use are these, each being one of some words.
    pub fn is_followed_by(&self, tokens: &[&str]) -> bool {
        let fits =
            |at: usize, words: &str| words.split_whitespace().any(|it| it == self.file.at(at).text);
        self.places.iter().any(|&at| (at + 1..).zip(tokens).all(|(at, words)| fits(at, words)))
    }

    pub fn is_preceded_by(&self, words: &str) -> bool {
        self.places.iter().any(|&at| self.file.before(at, 1).is_among(words))
    }

    /// Whether one of these lists is indexed by it less `distance`, as in `moves[turn - 1]`.
    pub fn indexes(&self, lists: &[&str], distance: &str) -> bool {
        let (file, mut places) = (self.file, self.places.iter().copied());
        places.any(|at| {
            lists.iter().any(|list| file.before(at, 2).is(list))
                && file.at(at + 1).is("-")
                && file.at(at + 2).text == distance
        })
    }

    pub fn is_compared_with(&self, fits: impl Fn(&Token) -> bool) -> bool {
        let file = self.file;
        self.places.iter().any(|&at| {
            file.at(at + 1).is_among(EQUALITIES) && fits(file.at(at + 2))
                || file.before(at, 1).is_among(EQUALITIES) && fits(file.before(at, 2))
                || file.at(at + 2).is("equals") && fits(file.at(at + 4))
        })
    }

    fn has_member(&self, names: &str) -> bool {
        self.is_followed_by(&[". ?. &.", names])
    }

    /// The members that are read from it, apart from those that lists and strings have.
    pub fn fields(&self) -> Vec<&'a str> {
        self.places.iter().filter_map(|&at| self.field_at(at + 1)).collect()
    }

    fn field_at(&self, dot: usize) -> Option<&'a str> {
        let name = self.file.at(dot + 1);
        let is_builtin =
            [OF_LISTS, OF_STRINGS, SEARCHES, OF_BOTH].iter().any(|it| name.is_among(it));
        (name.is_word() && self.file.is_member(dot + 1) && !is_builtin).then_some(&name.text)
    }

    pub fn is_list(&self) -> bool {
        self.has_member(OF_LISTS)
    }

    pub fn is_string(&self) -> bool {
        self.has_member(OF_STRINGS)
    }

    pub fn is_searched(&self) -> bool {
        let is_added = |&at: &usize| {
            let (before, after) = (self.file.before(at, 1), self.file.at(at + 1));
            after.is("+") || before.is("+") && !after.is_among(". ?. &. [")
        };
        self.has_member(SEARCHES) || self.places.iter().any(is_added)
    }

    /// Whether it is used as several of something.
    pub fn is_sequence(&self) -> bool {
        self.is_list()
            || self.has_member("slice at count charAt substring substr endsWith")
            || self.is_followed_by(&["["])
            || self.is_preceded_by("of ...")
    }

    pub fn has_length(&self) -> bool {
        self.has_member("length size")
    }

    /// Whether what is taken out of it has parts of its own, as in `rounds[0][1]`.
    pub fn has_compound_items(&self) -> bool {
        let file = self.file;
        let after_item = |&at: &usize| match &*file.at(at + 2).text {
            _ if file.at(at + 1).is("[") => Some(file.after(at + 1)),
            "at" => Some(file.after(at + 3)),
            "last" | "first" => Some(at + 3),
            _ => None,
        };
        let is_pair = |at: usize| {
            file.at(at).is("[") && matches!(file.at(at + 1).kind, Kind::Number | Kind::Symbol)
        };
        self.places
            .iter()
            .filter_map(after_item)
            .any(|at| is_pair(at) || self.field_at(at).is_some())
    }
}

//! Finds the lanes in which certain shapes met.

use crate::game::Shape;
use crate::lanes::Lanes;
use std::collections::BTreeMap;

/// With more rules than this, it pays to skip those of a shape that was not played.
const MAX_SCANNED: usize = 32;

/// Pairs of shapes, such as each winner and loser of a game.
pub(super) enum Rules {
    Few(Vec<[Shape; 2]>),
    /// Each first shape with its second ones.
    Grouped(Vec<(Shape, Vec<Shape>)>),
}

impl Rules {
    pub fn new(rules: Vec<[Shape; 2]>) -> Self {
        if rules.len() <= MAX_SCANNED {
            return Self::Few(rules);
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for [winner, loser] in rules {
            groups.entry(winner).or_default().push(loser);
        }
        Self::Grouped(groups.into_iter().collect())
    }

    /// For each side, the live lanes in which it played the first shape of a rule against the second.
    #[inline(always)]
    pub fn winners<V: Lanes>(&self, [a, b]: &[Vec<V>; 2], live: V) -> [V; 2] {
        let (mut won, mut lost, b) = (V::none(), V::none(), &b[..a.len()]);
        match self {
            Self::Few(rules) => {
                for [winner, loser] in rules {
                    won = won | a[winner.index()] & b[loser.index()];
                    lost = lost | b[winner.index()] & a[loser.index()];
                }
            }
            Self::Grouped(groups) => {
                for (winner, losers) in groups {
                    let (mine, theirs) = (a[winner.index()], b[winner.index()]);
                    if ((mine | theirs) & live).is_empty() {
                        continue;
                    }
                    let (mut my_losers, mut their_losers) = (V::none(), V::none());
                    for loser in losers {
                        my_losers = my_losers | a[loser.index()];
                        their_losers = their_losers | b[loser.index()];
                    }
                    (won, lost) = (won | mine & their_losers, lost | theirs & my_losers);
                }
            }
        }
        [won & live, lost & live]
    }
}

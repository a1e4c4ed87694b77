//! Building blocks that several strategies share.

mod choice;
mod followers;
mod matcher;
mod stream;

pub(super) use choice::{beat, best_reply, faded, first_best, payoff, uniform, weighted};
pub(super) use followers::Followers;
pub(super) use matcher::{LONGEST_MATCH, Matcher, WIDEST_WINDOW};
pub(super) use stream::{Stream, Suffixes};

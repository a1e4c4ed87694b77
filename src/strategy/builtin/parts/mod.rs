//! Building blocks that several strategies share.

mod choice;
mod followers;
mod matcher;
mod stream;

pub(crate) use choice::{beat, best_reply, faded, first_best, payoff, uniform, weighted};
pub(crate) use followers::Followers;
pub(crate) use matcher::{LONGEST_MATCH, Matcher, WIDEST_WINDOW};
pub(crate) use stream::{Stream, Suffixes};

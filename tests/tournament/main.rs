//! `tournament` and `bench`, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod bench;
mod formats;
mod reference;
mod repeatable;

const BASIC: &str = "random copy clever frequency predictive";

//! The four opponents of freeCodeCamp's rock-paper-scissors project, written from how they play.

use crate::game::Shape;
use crate::strategy::{Builtin, FREECODECAMP, Games};

register! {
    quincy,
    abbey,
    kris,
    mrugesh,
}

const OPPONENT: Builtin = Builtin {
    credit: Some("freeCodeCamp"),
    groups: &[FREECODECAMP],
    games: Games::Rps,
    ..Builtin::DEFAULT
};

const ROCK: usize = 0;
const PAPER: usize = 1;
const SCISSORS: usize = 2;

fn beating(shape: usize) -> Shape {
    Shape::new((shape + 1) % 3)
}

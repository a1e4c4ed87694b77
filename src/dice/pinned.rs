//! Test vectors, computed apart from this code from the layout in `docs/repeatability.md`.
//! If one fails, every seeded result has changed, and stored runs can no longer be extended.

use super::{Dice, Die, Key, Rolls, hex};

fn key() -> Key {
    Key::for_pair(7, ["clever", "random"])[0]
}

fn rolls<const N: usize>(key: Key, die: Die, index: u64) -> [u32; N] {
    let mut rolls = Rolls::new(key, die);
    rolls.begin(index);
    std::array::from_fn(|_| rolls.next_roll())
}

#[test]
fn keys() {
    assert_eq!(hex(&key().0), "e75ec1e9cf60be18c614f50825086f0cbc0df4c0e0de996e29301b91b586a77f");
    assert_eq!(Key::for_pair(7, ["random", "clever"])[1], key());
    let [one, twin] = Key::for_pair(7, ["clever", "clever"]);
    assert_ne!(one, twin);
}

#[test]
fn the_rolls_of_each_round() {
    assert_eq!(rolls(key(), Die::Exact(3), 0), [0, 0, 2, 0, 2, 0, 0, 1, 0, 1]);
    assert_eq!(rolls(key(), Die::Exact(10), 1_000_017), [1, 3, 2, 2, 4, 4, 5, 8, 8, 0]);
    let often_rejected = [12395, 12416, 9253, 10529, 9823, 129, 12777, 9236, 8510, 6976];
    assert_eq!(rolls(key(), Die::Exact(13108), 50), often_rejected);
    assert_eq!(rolls(key(), Die::Fine, 3), [2_185_849_169, 3_640_876_693]);
    assert_eq!(rolls(key().for_noise(), Die::Exact(3), 0), [2, 2, 1, 1, 0, 1, 2, 1, 2, 2]);
}

#[test]
fn the_stream_of_a_match() {
    let mut dice = Dice::for_match(key(), 5);
    assert_eq!([(); 4].map(|()| dice.below(1000)), [163, 436, 899, 5]);
    assert_eq!(dice.unit(), 0.2960418068683611);
}

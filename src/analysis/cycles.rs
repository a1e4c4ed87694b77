//! A beats B beats C beats A.

use super::Dominance;

/// How many cycles are kept by name.
const CLEAREST: usize = 10;

/// The cycles in which every victory is significant.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Cycles {
    /// How many have three members.
    pub triangles: u64,
    /// In each, a member beats the next and the last beats the first. They are the triangles whose
    /// weakest link is strongest or, if there is no triangle, one longer cycle.
    pub clearest: Vec<Vec<usize>>,
}

impl Cycles {
    /// Adds the links from the strongest down, so that each triangle is met once, at its weakest.
    pub(crate) fn new(dominance: &Dominance) -> Self {
        let size = dominance.beaten_by.len();
        let mut beats = vec![vec![0u64; size.div_ceil(64)]; size];
        let mut beaten_by = beats.clone();
        let mut cycles = Self::default();
        for &[winner, loser] in &dominance.victories {
            for (word, (a, b)) in beats[loser].iter().zip(&beaten_by[winner]).enumerate() {
                let mut thirds = a & b;
                cycles.triangles += u64::from(thirds.count_ones());
                while thirds != 0 && cycles.clearest.len() < CLEAREST {
                    let third = 64 * word + thirds.trailing_zeros() as usize;
                    cycles.clearest.push(vec![third, winner, loser]);
                    thirds &= thirds - 1;
                }
            }
            beats[winner][loser / 64] |= 1 << (loser % 64);
            beaten_by[loser][winner / 64] |= 1 << (winner % 64);
        }
        if cycles.triangles == 0 {
            cycles.clearest.extend(any_cycle(&dominance.beaten_by));
        }
        cycles
    }
}

/// Follows "is beaten by" depth first, until the path meets itself.
fn any_cycle(beaten_by: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut untried: Vec<_> = beaten_by.iter().map(|winners| winners.iter()).collect();
    let mut on_path = vec![false; beaten_by.len()];
    for start in 0..beaten_by.len() {
        let mut path = vec![start];
        while let Some(&last) = path.last() {
            on_path[last] = true;
            match untried[last].next() {
                Some(&winner) if on_path[winner] => {
                    let rest = path.into_iter().rev().take_while(|&member| member != winner);
                    return Some([winner].into_iter().chain(rest).collect());
                }
                Some(&winner) => path.push(winner),
                None => {
                    on_path[last] = false;
                    path.pop();
                }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycles(size: usize, victories: &[[usize; 2]]) -> Cycles {
        let winners =
            |member| victories.iter().filter(|it| it[1] == member).map(|it| it[0]).collect();
        let beaten_by = (0..size).map(winners).collect();
        Cycles::new(&Dominance { victories: victories.into(), beaten_by })
    }

    #[test]
    fn a_ladder_has_none() {
        assert_eq!(cycles(4, &[[0, 1], [0, 2], [1, 2], [2, 3], [1, 3]]), Cycles::default());
    }

    #[test]
    fn a_ring_of_four_is_found_without_any_triangle() {
        let found = cycles(5, &[[1, 2], [2, 3], [3, 4], [4, 1], [2, 0]]);
        assert_eq!(found, Cycles { triangles: 0, clearest: vec![vec![2, 3, 4, 1]] });
    }

    #[test]
    fn a_regular_tournament_has_kendalls_number_of_triangles() {
        let size = 101;
        let victories: Vec<_> =
            (0..size).flat_map(|a| (1..=size / 2).map(move |by| [a, (a + by) % size])).collect();
        let found = cycles(size, &victories);
        assert_eq!(found.triangles as usize, (size.pow(3) - size) / 24);
        assert_eq!(found.clearest.len(), 10);
        for cycle in found.clearest {
            assert!((0..3).all(|at| victories.contains(&[cycle[at], cycle[(at + 1) % 3]])));
        }
    }
}

//! Fits a game to the bots' conventions, which number the shapes.

use super::{Game, Round, Shape};

impl Game {
    /// The shapes as Kaggle numbers them (rock, paper, scissors, Spock, lizard), if it is a balanced game
    /// of the usual kind, in whatever order its file lists them.
    pub fn conventional_order(&self) -> Option<Vec<Shape>> {
        let model = Game::balanced(self.shape_count()).ok()?;
        let by_name =
            model.shapes().map(|shape| self.shape_named(model.shape_name(shape))).collect();
        let each_beaten_by_the_next = std::iter::successors(Some(Shape::new(0)), |&shape| {
            self.winners_against(shape).first().copied()
        });
        let candidates = [
            by_name,
            Some(self.shapes().collect()),
            Some(each_beaten_by_the_next.take(self.shape_count()).collect()),
        ];
        candidates.into_iter().flatten().find(|order: &Vec<Shape>| {
            let agrees = |mine: Shape, theirs: Shape| {
                let here = Round { mine: order[mine.index()], theirs: order[theirs.index()] };
                self.outcome(here) == model.outcome(Round { mine, theirs })
            };
            order.len() == self.shape_count()
                && model.shapes().all(|mine| model.shapes().all(|theirs| agrees(mine, theirs)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    fn order(shapes: [&str; 3], rules: &[(usize, usize)]) -> Option<Vec<usize>> {
        let rules = rules.iter().map(|&(winner, loser)| Rule::new(winner, "beats", loser));
        let game = Game::new("g".into(), shapes.map(Into::into).into(), rules.collect()).unwrap();
        Some(game.conventional_order()?.into_iter().map(Shape::index).collect())
    }

    #[test]
    fn shapes_are_matched_by_name_or_else_by_what_they_beat() {
        let each_beats_the_next = [(0, 1), (1, 2), (2, 0)];
        assert_eq!(order(["Scissors", "Paper", "Rock"], &each_beats_the_next), Some(vec![2, 1, 0]));
        assert_eq!(order(["fox", "chief", "hunter"], &each_beats_the_next), Some(vec![0, 2, 1]));
        assert_eq!(order(["rock", "paper", "scissors"], &[(0, 1), (0, 2), (1, 2)]), None);
    }
}

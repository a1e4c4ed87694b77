//! A strategy of your own against the built-ins: `cargo run --release --example own_strategy`.

use roshambo::{Dice, Entrant, Game, Round, Shape, Strategy, Tournament};

/// Expects the opponent to copy it, and beats its own last shape.
struct BeatMyself {
    game: Game,
    last: Option<Shape>,
}

impl Strategy for BeatMyself {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        match self.last.map(|last| self.game.winners_against(last)) {
            None | Some([]) => Shape::new(dice.below(self.game.shape_count())),
            Some(winners) => dice.pick(winners),
        }
    }

    fn observe(&mut self, round: Round) {
        self.last = Some(round.mine);
    }
}

fn main() -> roshambo::Result<()> {
    let mine = Entrant::new("beat-myself", |game, _| BeatMyself { game: game.clone(), last: None });
    let results = Tournament::new(Game::rps()).enter(mine)?.enter_spec("core")?.play()?;

    for row in results.standings() {
        println!("{} {:12} {} wins", row.rank, row.strategy, row.wins);
    }
    println!("best: {}", results.best().unwrap_or("no significant leader".into()));
    assert_eq!(results.tally("beat-myself", "copy").map(|tally| tally.wins), Some(1000));
    // `results.write("folder")?` would write the CSV files, the page and the workbook.
    Ok(())
}

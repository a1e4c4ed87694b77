//! The plain loop: one match at a time, round by round, for any kind of side.

use super::MatchRecord;
use super::noise::{self, Noise};
use crate::dice::{Dice, Key, Rolls};
use crate::game::{Format, Game, Outcome, Round, Score, Shape};
use crate::strategy::{Fault, FaultKind, Form, Player, Seat, Strategy};

/// A player with its dice, for any number of matches against one opponent.
pub(crate) struct Side<'a> {
    player: Box<dyn Player + 'a>,
    key: Key,
    noise: Option<Noise>,
}

impl<'a> Side<'a> {
    /// The side of any player, such as a person.
    pub(crate) fn new(
        player: Box<dyn Player + 'a>,
        key: Key,
        game: &Game,
        format: &Format,
    ) -> Self {
        let noise = noise::chances(game, format.noise).map(|chances| Noise::new(chances, key));
        Self { player, key, noise }
    }

    /// The side of a strategy.
    pub(crate) fn of(form: &'a Form, key: Key, game: &Game, format: &Format) -> Self {
        let player = match form {
            Form::Program(program) => program.player(),
            _ => Box::new(InProcess {
                form,
                rolls: form.die().map(|die| Rolls::new(key, die)),
                state: None,
            }),
        };
        Self::new(player, key, game, format)
    }

    fn begin(&mut self, game: &Game, format: Format, index: u64) {
        self.player.begin(&Seat { game, format, key: self.key, index });
        if let Some(noise) = &mut self.noise {
            noise.begin(index);
        }
    }

    #[inline]
    fn shape(&mut self, game: &Game) -> Result<Shape, Fault> {
        let chosen = self.player.answer()?;
        if chosen.index() >= game.shape_count() {
            let detail =
                format!("chose shape {} in a game of {}", chosen.index(), game.shape_count());
            return Err(Fault::new(FaultKind::Illegal, detail));
        }
        Ok(self.noise.as_mut().map_or(chosen, |noise| noise.apply(game, chosen)))
    }
}

/// A strategy in this process, as a player.
struct InProcess<'a> {
    form: &'a Form,
    rolls: Option<Rolls>,
    state: Option<(Box<dyn Strategy>, Dice)>,
}

impl Player for InProcess<'_> {
    fn begin(&mut self, seat: &Seat) {
        let strategy = self.form.start(seat.game, &seat.format);
        self.state = strategy.map(|strategy| (strategy, Dice::for_match(seat.key, seat.index)));
        if let Some(rolls) = &mut self.rolls {
            rolls.begin(seat.index);
        }
    }

    fn ask(&mut self, last: Round) {
        self.state.as_mut().expect("a match has begun").0.observe(last);
    }

    fn answer(&mut self) -> Result<Shape, Fault> {
        let (strategy, dice) = self.state.as_mut().expect("a match has begun");
        if let Some(rolls) = &mut self.rolls {
            dice.deal(rolls.next_roll());
        }
        Ok(strategy.choose(dice))
    }
}

/// How a match ended.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Finish {
    pub record: MatchRecord,
    /// The fault of each side, if it had one.
    pub faults: [Option<Fault>; 2],
    /// The rounds that were really played: the record also counts those conceded.
    pub rounds_played: u32,
}

impl Finish {
    /// A side that fails loses, and concedes the remaining rounds, so that failing never pays.
    pub(crate) fn by_forfeit(format: &Format, score: Score, faults: [Option<Fault>; 2]) -> Self {
        let Score { rounds, won, lost, .. } = score;
        let [my_target, their_target] = format.first_to.unwrap_or([u32::MAX; 2]);
        let rounds_left = format.max_rounds.unwrap_or(u32::MAX) - rounds;
        let (outcome, gained, conceded) = match faults {
            [None, Some(_)] => (Outcome::Win, rounds_left.min(my_target - won), 0),
            [Some(_), None] => (Outcome::Loss, 0, rounds_left.min(their_target - lost)),
            _ => (Outcome::Draw, 0, 0),
        };
        let record = MatchRecord {
            rounds: rounds + gained + conceded,
            won: won + gained,
            lost: lost + conceded,
            outcome,
        };
        Self { record, faults, rounds_played: rounds }
    }
}

/// A match in play: an iterator over its rounds, as the first side sees them.
pub(crate) struct Match<'m, 'a> {
    game: &'m Game,
    format: Format,
    sides: &'m mut [Side<'a>; 2],
    score: Score,
    finish: Option<Finish>,
}

impl<'m, 'a> Match<'m, 'a> {
    /// The format's first target is the first side's.
    pub(crate) fn begin(
        game: &'m Game,
        format: Format,
        sides: &'m mut [Side<'a>; 2],
        index: u64,
    ) -> Self {
        sides[0].begin(game, format, index);
        sides[1].begin(game, format.exchanged_if(true), index);
        Self { game, format, sides, score: Score::default(), finish: None }
    }

    pub(crate) fn score(&self) -> Score {
        self.score
    }

    pub(crate) fn is_over(&self) -> bool {
        self.finish.is_some()
    }

    /// Plays any rounds that are left.
    pub(crate) fn finish(mut self) -> Finish {
        loop {
            if let Some(finish) = self.finish {
                return finish;
            }
            self.next();
        }
    }

    fn end(&mut self, last: Option<Round>, finish: Finish) {
        self.sides[0].player.end(last);
        self.sides[1].player.end(last.map(Round::flipped));
        self.finish = Some(finish);
    }
}

impl Iterator for Match<'_, '_> {
    type Item = Round;

    #[inline]
    fn next(&mut self) -> Option<Round> {
        if self.is_over() {
            return None;
        }
        let round = match (self.sides[0].shape(self.game), self.sides[1].shape(self.game)) {
            (Ok(mine), Ok(theirs)) => Round { mine, theirs },
            (mine, theirs) => {
                self.end(
                    None,
                    Finish::by_forfeit(&self.format, self.score, [mine.err(), theirs.err()]),
                );
                return None;
            }
        };
        self.score.add(self.game.outcome(round));
        if let Some(outcome) = self.format.outcome(&self.score) {
            let Score { rounds, won, lost, .. } = self.score;
            let record = MatchRecord { rounds, won, lost, outcome };
            self.end(Some(round), Finish { record, faults: [None, None], rounds_played: rounds });
        } else {
            self.sides[0].player.ask(round);
            self.sides[1].player.ask(round.flipped());
        }
        Some(round)
    }
}

//! Copies of a match in which the caller plays one side, a round at a time. Each copy starts its
//! matches when it is told to, so they are not in lockstep as the vector loop's are.

mod opponent;

use super::noise;
use crate::dice::{Chances, Dice, Key, seed_from};
use crate::game::{Format, Game, Outcome, Round, Score, Shape};
use crate::strategy::{Entrant, Fault};
use opponent::Opponent;

/// Each match draws its opponent. The match's index determines all of its randomness.
pub(crate) struct Episodes<'a> {
    game: Game,
    /// The first of its targets is the caller's.
    format: Format,
    noise: Option<Chances>,
    lengths: Key,
    opponents: Vec<Opponent<'a>>,
    copies: Vec<Episode>,
    /// Each copy's dice, for drawing the opponent and for the noise.
    dice: Vec<Dice>,
    steps: Steps,
}

struct Episode {
    /// The index of the copy's next match.
    next_index: u64,
    /// While a match is in play: its opponent, and its slot among that opponent's matches.
    seat: Option<[u16; 2]>,
    /// The cap on its rounds, or the round after which chance ends it.
    max_rounds: Option<u32>,
    score: Score,
}

/// What a step of an [`Environment`](crate::app::Environment) brought.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Steps {
    /// For each copy, unless no match was in play there or its opponent forfeited. Under noise, the
    /// caller's shape may not be the one that it chose.
    pub rounds: Vec<Option<Round>>,
    /// The matches that ended, in order of copy.
    pub ends: Vec<MatchEnd>,
}

/// How a match of an [`Environment`](crate::app::Environment) ended.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct MatchEnd {
    /// Where it was played.
    pub copy: usize,
    /// For the caller.
    pub outcome: Outcome,
    /// The opponent's name.
    pub opponent: String,
    /// Why the opponent forfeited, if it did.
    pub fault: Option<Fault>,
}

impl<'a> Episodes<'a> {
    /// There may be up to 65,536 copies. Each starts with its own number as its seed.
    pub(crate) fn new(
        game: &Game,
        format: Format,
        opponents: &'a [Entrant],
        copies: usize,
    ) -> Self {
        let [key, theirs] = Key::for_pair(0, ["agent", "opponent"]);
        let episode = |copy| Episode {
            next_index: first_index(copy as u64),
            seat: None,
            max_rounds: None,
            score: Score::default(),
        };
        Self {
            game: game.clone(),
            format,
            noise: noise::chances(game, format.noise),
            lengths: Key::for_lengths([key, theirs]),
            opponents: opponents.iter().map(|it| Opponent::new(it, theirs)).collect(),
            copies: (0..copies).map(episode).collect(),
            dice: vec![Dice::for_match(key, 0); copies],
            steps: Steps { rounds: vec![None; copies], ends: Vec::new() },
        }
    }

    pub(crate) fn is_in_play(&self, copy: usize) -> bool {
        self.copies[copy].seat.is_some()
    }

    /// Abandons any match in play in a copy, and starts its next, or the first of a new seed.
    pub(crate) fn begin(&mut self, copy: usize, seed: Option<u64>) {
        let (episode, dice) = (&mut self.copies[copy], &mut self.dice[copy]);
        if let Some([opponent, slot]) = episode.seat {
            self.opponents[usize::from(opponent)].release(slot);
        }
        let index = seed.map_or(episode.next_index, first_index);
        dice.begin(index);
        let opponent = match self.opponents.len() {
            1 => 0,
            count => dice.below(count),
        };
        let slot = self.opponents[opponent].begin(
            copy as u16,
            &self.game,
            self.format.exchanged_if(true),
            index,
        );
        let seat = Some([opponent as u16, slot]);
        let hidden =
            self.format.is_hidden().then(|| self.format.cut_short(|| self.lengths.uniform(index)));
        let max_rounds = hidden.and_then(|format| format.max_rounds).or(self.format.max_rounds);
        *episode = Episode { next_index: index + 1, seat, max_rounds, score: Score::default() };
    }

    /// Plays a round of each match that is in play, with a shape of the game for each.
    pub(crate) fn play(&mut self, shapes: &[Shape]) -> &Steps {
        self.opponents.iter_mut().for_each(Opponent::choose);
        let chosen = Vec::from_iter(self.opponents.iter().map(Opponent::chosen));
        let (game, format, noise) = (&self.game, self.format, self.noise.as_ref());
        let (shape_count, payoffs) = (game.shape_count(), game.all_payoffs());
        // The matches that end, with no outcome if the opponent forfeits.
        let mut ended = Vec::new();
        let copies = self.copies.iter_mut().zip(shapes).zip(&mut self.steps.rounds);
        for (copy, ((episode, &mine), played)) in copies.enumerate() {
            let Episode { seat: Some([opponent, slot]), max_rounds, score, .. } = episode else {
                *played = None;
                continue;
            };
            let theirs = Shape::new(chosen[usize::from(*opponent)][usize::from(*slot)].into());
            if theirs.index() >= shape_count {
                *played = None;
                ended.push((copy, None));
                continue;
            }
            let mut round = Round { mine, theirs };
            if let Some(chances) = noise {
                round = with_noise(round, chances, game, &mut self.dice[copy]);
            }
            *played = Some(round);
            score.add(payoffs[round.mine.index() * shape_count + round.theirs.index()]);
            let outcome = Format { max_rounds: *max_rounds, ..format }.outcome(score);
            if outcome.is_some() {
                ended.push((copy, outcome));
            }
        }
        self.opponents.iter_mut().for_each(|opponent| opponent.observe(&self.steps.rounds));
        self.steps.ends =
            ended.into_iter().map(|(copy, outcome)| self.end(copy, outcome)).collect();
        &self.steps
    }

    fn end(&mut self, copy: usize, outcome: Option<Outcome>) -> MatchEnd {
        let [opponent, slot] = self.copies[copy].seat.take().expect("it was in play");
        let opponent = &mut self.opponents[usize::from(opponent)];
        let fault = outcome.is_none().then(|| opponent.fault(slot, &self.game));
        opponent.end(slot, self.steps.rounds[copy].map(Round::flipped));
        let outcome = outcome.unwrap_or(Outcome::Win);
        MatchEnd { copy, outcome, opponent: opponent.name.into(), fault }
    }
}

/// Compiled apart, so that a match with no noise does not pay for its registers.
#[inline(never)]
fn with_noise(round: Round, chances: &Chances, game: &Game, dice: &mut Dice) -> Round {
    let [mine, theirs] = [round.mine, round.theirs]
        .map(|shape| noise::applied(chances, dice.roll(chances.die()), game, shape));
    Round { mine, theirs }
}

/// The first match of a seed: a hash, so seeds are far apart, with room to count up from it.
fn first_index(seed: u64) -> u64 {
    seed_from([seed.to_le_bytes()]) >> 2
}

//! What is measured. The gate compares workloads of one name, so one whose work changes is renamed.

use super::Workload;
use crate::cancel::Cancel;
use crate::dice::{Dice, Die, Key, LaneRolls, Rolls};
use crate::engine::{Detail, Pair, Played, vector};
use crate::error::{Error, Result};
use crate::game::{Format, Game, Round, Shape};
use crate::lanes::{Lanes, MAX_LANES, Simd, WithLanes};
use crate::search::{Arena, MatchRange, Search};
use crate::strategy::{Entrant, Strategy, registry};
use crate::tournament::{Conditions, Session, Settings, Tournament};
use std::hint::black_box;

const VECTOR_MATCHES: u64 = 1 << 15;
const PLAIN_MATCHES: u64 = 1 << 9;
const DICE_ROUNDS: u32 = 100;
/// A workload's name, and a trivial bot's file and code.
const TRIVIAL_BOTS: [[&str; 3]; 4] = [
    ["bot/round-trip", "cycle.py", include_str!("bots/cycle.py")],
    ["bot/javascript", "bot.js", include_str!("bots/bot.js")],
    ["bot/java", "Bot.java", include_str!("bots/Bot.java")],
    ["bot/ruby", "bot.rb", include_str!("bots/bot.rb")],
];

fn workload(name: impl Into<String>, simd: Simd, work: impl Fn() -> u64 + 'static) -> Workload {
    Workload { name: name.into(), simd: simd.name(), threads: 1, work: Box::new(work) }
}

fn builtins(spec: &str, game: &Game) -> Vec<Entrant> {
    registry::entrants(spec, game).ok().flatten().expect("the benchmarks name only built-ins")
}

/// The work of playing a built-in against `random`.
fn against_random(
    entrant: Entrant,
    game: Game,
    format: Format,
    play: impl Fn(&Pair) -> Played + 'static,
) -> impl Fn() -> u64 + 'static {
    let random = builtins("random", &game).remove(0);
    move || play(&Pair::new(&game, format, 0, [&entrant, &random])).tally.rounds
}

/// The hot loop of each kernel and the dice alone, on every instruction set and in the plain loop.
pub fn kernels() -> Vec<Workload> {
    kernels_on(Simd::available())
}

pub(crate) fn kernels_on(sets: impl IntoIterator<Item = Simd>) -> Vec<Workload> {
    let (rps, rpsls, usual) = (Game::rps(), Game::rpsls(), Format::default());
    let builtin = |spec, game| builtins(spec, game).remove(0);
    let own = Entrant::new("own", |game, _| BeatMyself { game: game.clone(), last: None });
    let weighted = rps.with_payoffs(&[200, 100, 50]);
    let pd = Game::named("pd").and_then(Result::ok).expect("the dilemma is built in");
    let cases = [
        ("table", builtin("predictive", &rps), &rps, usual, VECTOR_MATCHES),
        ("counter", builtin("clever", &rps), &rps, usual, VECTOR_MATCHES),
        ("table-weighted", builtin("predictive", &weighted), &weighted, usual, VECTOR_MATCHES),
        ("table-two-rounds", two_round_table(&rps), &rps, usual, 1 << 13),
        ("general", builtin("generous-tit-for-tat", &pd), &pd, Format::rounds(200), 1 << 12),
        ("counter-rpsls", builtin("clever", &rpsls), &rpsls, usual, VECTOR_MATCHES),
        ("counter-long", builtin("clever", &rps), &rps, Format::competition(), 1 << 11),
        ("columns", builtin("markov", &rps), &rps, usual, 1 << 11),
        ("columns-rpsls", builtin("history", &rpsls), &rpsls, Format::rounds(300), 1 << 9),
        ("code", own, &rps, usual, 1 << 12),
    ];
    let mut workloads = Vec::new();
    for simd in sets {
        workloads.push(workload("vector/dice", simd, move || simd.run(RollOnly)));
        for (name, entrant, game, format, matches) in cases.clone() {
            let play = move |pair: &Pair| {
                let (matches, batch_size, cancel) = (0..matches, MAX_LANES, &Cancel::new());
                simd.run(vector::Job { pair, matches, batch_size, detail: Detail::Tally, cancel })
            };
            let work = against_random(entrant, game.clone(), format, play);
            workloads.push(workload(format!("vector/{name}"), simd, work));
        }
    }
    workloads.push(workload("plain/dice", Simd::best(), roll_plainly));
    for (name, entrant, game, format, _) in cases.into_iter().take(2) {
        let work = against_random(entrant, game.clone(), format, |pair| {
            pair.play_plain(0..PLAIN_MATCHES, Detail::Tally, &Cancel::new())
        });
        workloads.push(workload(format!("plain/{name}"), Simd::best(), work));
    }
    workloads
}

/// A table with different chances in nearly every case, which is the most work for its kernel.
fn two_round_table(game: &Game) -> Entrant {
    let mut dice = Dice::seeded(0);
    let weights = |_: &[Round]| {
        let [rock, paper] = [(); 2].map(|()| dice.below(7) as f64);
        vec![rock, paper, 12.0 - rock - paper]
    };
    Entrant::table("two-rounds", game, 2, weights).expect("its weights are sound")
}

/// A short search for a table that beats `clever`.
pub fn search() -> Result<Workload> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(Error::failed)?;
    let settings =
        Settings::new(Conditions { format: Format::rounds(50), ..Conditions::default() });
    let (clever, never) = (builtins("clever", &settings.conditions.game).remove(0), Cancel::new());
    Ok(workload("search/clever", Simd::best(), move || {
        let arena = &Arena::new(&settings, &[&clever], &|_| {});
        let learning = MatchRange { seed: 0, matches: 0..0, cancel: &never };
        let (memory, start, budget, stop_finishing) = (1, None, 50_000, &never);
        let search = Search { arena, memory, start, budget, learning, stop_finishing };
        pool.install(|| search.run());
        arena.matches() * 50
    }))
}

/// Ordinary code, as a user of the library writes it.
struct BeatMyself {
    game: Game,
    last: Option<Shape>,
}

impl Strategy for BeatMyself {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        self.last.map_or(Shape::new(0), |last| dice.pick(self.game.winners_against(last)))
    }

    fn observe(&mut self, round: Round) {
        self.last = Some(round.mine);
    }
}

/// Only both sides' rolls of a three-sided die: a lower bound on the cost of a round of `rps`.
struct RollOnly;

impl WithLanes for RollOnly {
    type Output = u64;

    fn run<V: Lanes>(self) -> u64 {
        for key in Key::for_pair(0, ["a", "b"]) {
            let mut rolls = LaneRolls::<V>::new(key, Die::Exact(3));
            for first in (0..VECTOR_MATCHES).step_by(V::COUNT) {
                rolls.begin(first, V::COUNT);
                (0..DICE_ROUNDS).for_each(|round| _ = black_box(rolls.high_bits(round)));
            }
        }
        VECTOR_MATCHES * u64::from(DICE_ROUNDS)
    }
}

fn roll_plainly() -> u64 {
    for key in Key::for_pair(0, ["a", "b"]) {
        let mut rolls = Rolls::new(key, Die::Exact(3));
        for index in 0..PLAIN_MATCHES {
            rolls.begin(index);
            (0..DICE_ROUNDS).for_each(|_| _ = black_box(rolls.next_roll()));
        }
    }
    PLAIN_MATCHES * u64::from(DICE_ROUNDS)
}

/// Every built-in against `random`, in a few matches of this length.
pub fn strategies(rounds: u32) -> Vec<Workload> {
    let few = |entrant: Entrant| {
        let name = format!("built-in/{}/{rounds}", entrant.name);
        let work = against_random(entrant, Game::rps(), Format::rounds(rounds), |pair| {
            pair.play(0..16, Detail::Tally, &Cancel::new())
        });
        workload(name, Simd::best(), work)
    };
    builtins("all", &Game::rps()).into_iter().map(few).collect()
}

/// The strategy that takes most of the default tournament's time.
pub(crate) fn champion() -> Workload {
    let champion = builtins("champion", &Game::rps()).remove(0);
    let work = against_random(champion, Game::rps(), Format::rounds(1000), |pair| {
        pair.play_plain(0..1, Detail::Tally, &Cancel::new())
    });
    workload("strategy/champion/1000", Simd::best(), work)
}

/// The group `core` on one thread and on all, and a tournament of every kind of built-in.
pub fn tournaments() -> Result<Vec<Workload>> {
    let mut counts = vec![1, rayon::current_num_threads()];
    counts.dedup();
    let on = |threads: usize| {
        let tournament = Tournament::new(Game::rps())
            .matches(2 * VECTOR_MATCHES * threads as u64)
            .enter_spec("core")?;
        whole("tournament/core", tournament, threads)
    };
    let mut mixed = Tournament::new(Game::rps()).matches(256);
    for spec in ["core", "markov", "history", "regret", "driftbot", "marble", "iocaine"] {
        mixed = mixed.enter_spec(spec)?;
    }
    counts.into_iter().map(on).chain([whole("tournament/mixed", mixed, 1)]).collect()
}

/// Work that the other workloads say nothing about: large memories, a large game, and pairs that
/// play so little that setting them up counts.
pub fn corners() -> Result<Vec<Workload>> {
    let learner = |spec, game, matches| {
        let tournament = Tournament::new(game).format(Format::rounds(1000)).matches(matches);
        tournament.enter_spec(spec)?.enter_spec("random")
    };
    let short_runs = Tournament::new(Game::rps()).matches(2).enter_spec("classic")?;
    let (mut tables, mut dice) = (Tournament::new(Game::rps()).matches(100), Dice::seeded(0));
    for name in 0..12 {
        let weights = |_: &[Round]| Vec::from([(); 3].map(|()| 1.0 + dice.below(9) as f64));
        tables = tables.enter(Entrant::table(&format!("t{name}"), &Game::rps(), 1, weights)?)?;
    }
    [
        ("corner/markov-order-12", learner("markov:order=12", Game::rps(), 32)?),
        ("corner/regret-101-shapes", learner("regret", Game::balanced(101)?, 16)?),
        ("corner/markov-101-shapes", learner("markov", Game::balanced(101)?, 4)?),
        ("corner/short-runs", short_runs),
        ("corner/many-tables", tables),
    ]
    .map(|(name, tournament)| whole(name, tournament, 1))
    .into_iter()
    .collect()
}

/// A trivial bot in each language against `random`, or the error if its runtime is missing.
pub fn bot_round_trips() -> impl Iterator<Item = Result<Workload>> {
    TRIVIAL_BOTS.into_iter().map(bot_round_trip)
}

fn bot_round_trip([name, file, code]: [&str; 3]) -> Result<Workload> {
    let folder = tempfile::tempdir().map_err(Error::failed)?;
    let path = folder.path().join(file);
    std::fs::write(&path, code).map_err(|error| Error::cannot_write(&path, error))?;
    let tournament = Tournament::new(Game::rps()).format(Format::rounds(5000)).matches(2);
    let tournament =
        tournament.enter_spec("random")?.enter_spec(&path.to_string_lossy())?.probed()?;
    let Workload { name, simd, work, .. } = whole(name, tournament, 1)?;
    let work = move || {
        let _keep_until_done = &folder;
        work()
    };
    Ok(Workload { name, simd, threads: 1, work: Box::new(work) })
}

fn whole(name: &str, tournament: Tournament, threads: usize) -> Result<Workload> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Error::failed)?;
    let work = move || {
        let results =
            pool.install(|| Session::in_memory(&tournament)?.play(&|_| {}, &Cancel::new()));
        results.expect("its settings are fixed, and it stores nothing").total().rounds
    };
    Ok(Workload { threads, ..workload(name, Simd::best(), work) })
}

//! A match that is played round by round.

use crate::common::{Sandbox, assert_has};
use roshambo::app::{Duel, MatchRequest, Request};
use roshambo::{Cancel, Dice, Entrant, Format, Game, Round, Shape, Strategy};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

fn request(options: Value) -> MatchRequest {
    MatchRequest::from_json(&options.to_string()).unwrap()
}

fn duel(request: &MatchRequest) -> Duel<'static> {
    Duel::new(request, &(), &Cancel::new()).unwrap()
}

#[test]
fn it_is_the_match_of_the_command_from_either_side() {
    let moves = || (0..500).map(|round| (round * round / 3 % 3) as u8);
    let keys: String = moves().map(|shape| format!("{}\n", shape + 1)).collect();
    let command = "play clever --seed 7 --noise 0.2 --first-to 5,9 --json";
    let mut printed = Sandbox::new().run_with_input(command, keys).expect(0).json();
    printed.as_object_mut().unwrap().shift_remove("habits");
    let play = |first: &str, second: &str, targets: &str| {
        let options = json!({ "first": first, "second": second, "seed": 7, "noise": 0.2, "first_to": targets });
        let (mut duel, mut moves) = (duel(&request(options)), moves());
        while !duel.is_over() {
            let round = duel.play(&[Shape::new(moves.next().unwrap().into())]).unwrap();
            assert_eq!(round.as_ref(), duel.rounds().last());
        }
        assert_has(&duel.play(&[Shape::new(0)]).unwrap_err().to_string(), "is over");
        let (scores, replay) = (duel.scores(), duel.finish().unwrap());
        assert_eq!(scores, replay.scores());
        replay
    };
    let replay = play("human", "clever", "5,9");
    assert_eq!(json!(replay), printed);
    let flipped = play("clever", "human", "9,5").rounds.into_iter();
    let flipped = flipped.map(|round| Round { mine: round.theirs, theirs: round.mine });
    assert_eq!(Vec::from_iter(flipped), replay.rounds);
}

#[test]
fn the_computer_commits_once_a_round() {
    static CHOICES: AtomicU32 = AtomicU32::new(0);
    struct Counted;
    impl Strategy for Counted {
        fn choose(&mut self, _: &mut Dice) -> Shape {
            CHOICES.fetch_add(1, Relaxed);
            Shape::new(0)
        }
        fn observe(&mut self, _: Round) {}
    }
    let mut request = request(json!({ "first": "human", "second": "own:counted" }));
    request.bots.own = vec![Entrant::new("counted", |_: &Game, _: &Format| Counted)];
    let mut duel = duel(&request);
    let before = CHOICES.load(Relaxed);
    duel.commit();
    assert_eq!(CHOICES.load(Relaxed), before + 1);
    assert_has(&duel.play(&[Shape::new(3)]).unwrap_err().to_string(), "0 to 2");
    assert_has(&duel.play(&[]).unwrap_err().to_string(), "1 and not 0");
    duel.play(&[Shape::new(1)]).unwrap();
    assert_eq!((CHOICES.load(Relaxed), duel.scores()), (before + 1, [1.0, 0.0]));
}

#[test]
fn two_people_can_play_and_leave_early() {
    let mut duel = duel(&request(json!({ "first": "human", "second": "human" })));
    duel.play(&[Shape::new(0), Shape::new(1)]).unwrap();
    let replay = duel.finish().unwrap();
    assert_eq!((replay.result, replay.scores()), (None, [0.0, 1.0]));
}

#[test]
fn a_labelled_person_meets_the_dice_noise_and_targets_of_a_tournaments_match() {
    for index in [2, 3] {
        let options = |first| {
            request(
                json!({ "first": first, "second": "random", "index": index, "noise": 0.3, "first_to": "9,14" }),
            )
        };
        let replay = options("zoe=rockbot").run(&(), &Cancel::new()).unwrap();
        let mut duel = duel(&options("zoe=human"));
        while !duel.is_over() {
            duel.expectation(1).unwrap();
            duel.play(&[Shape::new(0)]).unwrap();
        }
        assert_eq!(duel.last_report().as_ref(), replay.story(["a", "b"]).rounds.last());
        assert_eq!(json!(duel.finish().unwrap()), json!(replay));
    }
}

#[test]
fn the_computer_expects_only_what_its_play_shows() {
    let expects = |opponent: &str, moves: &[usize]| {
        let mut duel =
            duel(&request(json!({ "first": "human", "second": opponent, "rounds": 99 })));
        moves.iter().for_each(|&shape| _ = duel.play(&[Shape::new(shape)]).unwrap());
        assert_eq!(duel.expectation(0), None);
        duel.expectation(1).unwrap().text
    };
    assert_eq!(expects("champion", &[]), "It expects nothing: it has not seen you play yet.");
    for blind in ["random", "rockbot", "cycle", "biased"] {
        let text = "It expects nothing: this time, its move does not depend on yours.";
        assert_eq!(expects(blind, &[0; 30]), text, "{blind}");
    }
    assert_eq!(
        expects("frequency", &[1, 1, 0]),
        "It is ready for paper, because you play that most often (2 of 3 rounds)."
    );
    assert_has(&expects("beat-last", &[1, 2]), "ready for scissors, because it goes by the last");
    let cycle = [0, 1, 2].repeat(15);
    assert_has(
        &expects("champion", &cycle),
        "ready for rock, which fits a habit of yours: \"cycles",
    );
}

#[test]
fn in_a_dilemma_the_computer_says_what_it_is_likely_to_play() {
    let expects = |opponent: &str| {
        let mut duel =
            duel(&request(json!({ "first": "human", "second": opponent, "game": "pd" })));
        duel.play(&[Shape::new(1)]).unwrap();
        let expectation = duel.expectation(1).unwrap();
        assert_eq!(expectation.shapes, []);
        expectation.text
    };
    assert!(
        expects("copy").starts_with("It is likely to play defect, because it goes by the last")
    );
    assert_eq!(expects("constant:shape=cooperate"), "It is likely to play cooperate.");
    assert_eq!(expects("random"), "Its next move is mostly left to chance.");
}

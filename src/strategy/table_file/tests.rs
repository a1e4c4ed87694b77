use super::*;
use crate::observer::Event;
use std::sync::Mutex;

const HEADER: &str = "mine,theirs,rock,paper,scissors\n";

/// Each pupil's name with a fingerprint or an error, and then all that the user is told.
fn read_all(text: &str) -> (Vec<(String, String)>, String) {
    let (game, mut files, told) = (Game::rps(), InputFiles::default(), Mutex::new(String::new()));
    files.insert("it.csv", text.as_bytes());
    let observer = |event: Event| *told.lock().unwrap() += &format!("{event:?}\n");
    let entries = entries(Path::new("it.csv"), &files, None, &game, &observer)
        .unwrap_or_else(|error| vec![Entry { pupil: None, reading: Err(error) }]);
    let result = |Entry { pupil, reading }| {
        let result = reading.map_or_else(|it| it.to_string(), |it| it.0.fingerprint(&game));
        (pupil.unwrap_or_default(), result)
    };
    (entries.into_iter().map(result).collect(), told.lock().unwrap().clone())
}

fn read_one(text: &str) -> String {
    read_all(text).0.remove(0).1
}

fn assert_all_mean(standard: &str, texts: &[&str]) {
    let wanted = read_one(standard);
    assert!(!wanted.contains("it.csv"), "{wanted}");
    let results = texts.iter().map(|text| (text, read_one(text)));
    let wrong = Vec::from_iter(results.filter(|(_, result)| *result != wanted));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn beat_last() -> String {
    format!("{HEADER}start,start,1,0,0\n*,rock,0,1,0\n*,paper,0,0,1\n*,scissors,1,0,0")
}

#[test]
fn replies_to_their_last_shape_are_read_in_any_wording() {
    assert_all_mean(
        &beat_last(),
        &[
            "If they played,I play\nRock,Paper\nPaper,Scissors\nScissors,Rock\nFirst go,Rock",
            "MY RESPONSE;Opponent's last move;Notes\nP;R;easy\nS;P\nR;S\nr;start",
            "Name: R. Lee\nStart with rock\nThey play…,Then I play\nrock 🪨,paper\n✋,✌️\nanything else,rock",
            "Their move,My move\nRock,Paper\nPaper,Scissor\nScissors,Rock\nAlways start with rock",
            "They played,I play\nnothing yet,R\nR,P\nP,S\nin all other cases,R",
            "When,Do\nround 1,rock\nthey chose rock,paper\nvs paper,scissors\nelse,rock",
            "mine,theirs,I play\n*,rock,paper\n*,paper,scissors\n*,*,rock",
            "If they played,Rock,Paper,Scissors\nRock,,100%,\nPaper,,,1\nOtherwise,1,0,0",
            "If they played,Rock,Paper,Scissors,First go\nI play,Paper,Scissors,Rock,Rock",
            "First move,They played rock,They played paper,They played scissors\nR,P,S,R",
            "Start with rock.\nIf they played rock, play paper.\nIf they played paper, play scissors.\nOtherwise play rock.",
            "Rock, Paper, Scissors\nMy plan\n1. My first move is rock\n2) I play paper if my opponent throws rock\n3 - they play paper -> scissors; else rock",
            "Start with rock.\nIf they played rock, play what beats their move.\nOtherwise play what beats their move.",
            "I start with rock and then I play what beats their last move!",
            "Rock first. After that, play whatever would have won.",
            "- When the other player picks rock I will pick paper, if they pick paper then scissors, otherwise rock",
            "First round\tRock\nThey played R\tP\nThey played P\tS\nThey played S\tR",
        ],
    );
}

#[test]
fn a_sequence_goes_round_and_an_opening_does_not() {
    let header = "state,rock,paper,scissors,next\n";
    assert_all_mean(
        &format!("{header}a,1,0,0,b\nb,1,0,0,c\nc,0,1,0,a"),
        &[
            "Round,My move\n1,Rock\n2,Rock\n3,Paper",
            "Move,Turn\nP,3\nR,1.0\nR,2\nrepeat,4",
            "Round,1,2,3\nMy move,Rock,Rock,Paper",
            "Move 1,Move 2,Move 3,Move 4\nRock,Rock,Paper,",
            "First move,Second move,3rd move\nRock,Rock,Paper",
            "My moves\nRock\nRock\nPaper",
            "1. Rock\n2. Rock\n3. Paper\nStart again",
            "Rock,Rock,Paper",
            "RRP",
            "My strategy: I play rock, then rock, then paper, and repeat.",
            "Round 1: rock. Round 2: rock. Round 3: paper. Repeat.",
        ],
    );
    let copies = "c,rock,1,0,0,c\nc,paper,0,1,0,c\nc,scissors,0,0,1,c";
    assert_all_mean(
        &format!("state,theirs,rock,paper,scissors,next\na,*,1,0,0,b\nb,*,0,1,0,c\n{copies}"),
        &["Round,I play\n1,rock\n2,paper\nafter that,the same as them"],
    );
}

#[test]
fn a_mix_is_read_across_downwards_and_in_words() {
    assert_all_mean(
        &format!("{HEADER}*,*,50%,30%,20%"),
        &[
            "Rock,Paper,Scissors\n50%,30%,20%",
            "% scissors;Chance of paper;R;Total\n0,2;0,3;0,5;1",
            "Rock percentage,Paper percentage,Scissors percentage\n50,30,20",
            "Rock Paper Scissors\n50% 30% 20%",
            "Shape,Chance\nRock,50%\nPaper,30 %\nScissors,20%",
            "50% rock, 30% paper and 20% scissors",
            "Play rock half the time, paper 30 percent of the time, and scissors 1/5 of the time.",
        ],
    );
    assert_all_mean(&format!("{HEADER}*,*,1,1,0"), &["Always play rock or paper", "R/P"]);
}

#[test]
fn stay_or_switch_follows_the_result() {
    let rows = "r,s,1,0,0\np,r,0,1,0\ns,p,0,0,1\nr,p,0,0,1\np,s,1,0,0\ns,r,0,1,0\n*,*,1,1,1";
    let pupils = "Last round,What I do\nI won,Stay\nI lost,Play what beats their move\nDraw,Random";
    assert_all_mean(
        &format!("{HEADER}{rows}"),
        &[
            pupils,
            "Result,Next move\nW,same again\nL,switch to what beats them\nT,anything",
            "If I win, keep my last move. If they beat me, counter their move. On a tie, pick at random.",
            "Stay if they lost, beat what they played if they won, otherwise random",
        ],
    );
    assert!(read_all(pupils).1.contains("the first round is played at random"));
    assert_all_mean(
        &format!("{HEADER}r,p,0,1,1\nr,s,1,0,1\n*,*,1,0,0"),
        &[
            "If I played rock and lost, switch. If I won with rock, play rock or scissors. Else rock.",
            "If I lost to paper, change. If they played scissors and lost, R/S. Otherwise rock.",
        ],
    );
}

#[test]
fn a_move_alone_is_not_cut_into_a_condition_and_a_move() {
    let rows = "start,start,1,1,1\n*,rock,0,0,1\n*,paper,1,0,0\n*,scissors,0,1,0";
    assert_all_mean(
        &format!("{HEADER}{rows}"),
        &["Lose to their move", "I lose to their last move", "Always play what loses to theirs"],
    );
    assert_all_mean(
        &beat_last().replace("start,1,0,0", "start,1,1,1"),
        &["I beat their last move"],
    );
}

#[test]
fn what_may_mean_two_things_is_refused_with_its_line_and_an_example() {
    for (text, place, wanted) in [
        (
            "Start with rock\nIf they did not play rock, play paper",
            ", line 2",
            "the word 'not'; write 'Start with rock. If",
        ),
        ("If they play rock twice, play paper", ", line 1", "the word 'twice'"),
        ("If they always play rock, play paper", ", line 1", "cannot tell"),
        ("After rock, play paper", ", line 1", "'Start with rock. If they played"),
        ("If you play rock, I play paper", ", line 1", "'you' could be either side"),
        ("If you play,I play\nrock,paper", ", line 1", "'you' could be either side"),
        ("If I lose, play what beats it", ", line 1", "write 'If I won, stay."),
        ("If I lose, play the next one", ", line 1", "cannot tell"),
        ("Start with rock, then paper", ", line 1", "does not say when"),
        ("If they play rock, play paper, then scissors", ", line 1", "does not say when"),
        ("Mostly rock, 10% paper", ", line 1", "write a mix, as in '70% rock, 30% paper'"),
        ("Rock,Paper,Scissors\n50%,30%,30%", ", line 2", "add up to 110%"),
        ("Play rock half the time", ", line 1", "add up to 50%"),
        ("Rock,Paper\nPaper,Scissors\nScissors,Rock", ", line 1", "a sequence or a rule"),
        ("Round,Their move\n1,rock", ", line 1", "cannot tell"),
        ("Round,My move\n1,rock\n3,paper", ", line 3", "round 2 has no move"),
        (
            "Last move,I play\nRock,Paper",
            ", line 2, under 'last move'",
            "they played rock; I played",
        ),
        ("They played,I play\nRock,Papre", ", line 2, under 'i play'", "did you mean 'paper'?"),
        ("They played,I play\nRock,Paper\nRock,Rock", ", line 3", "an earlier rule plays"),
        (
            "They played,Before that,I play\nRock,Rock,Paper\nAny,Any,Rock",
            ", line 1",
            "'before that'",
        ),
        ("If I won, stay. If I lost, switch.", "", "after my rock and their rock, a draw"),
        ("Start with rock", "", "after the first round"),
        ("state,R,P,S,next\ncalm,1,0,0,angyr\nangry,0,1,0,", ", line 2", "did you mean 'angry'?"),
        (
            "state,theirs,R,P,S,next\na,*,1,0,0,b\nb,R,0,1,0,a",
            "",
            "theirs = paper in the state 'b'",
        ),
    ] {
        let message = read_one(text);
        let is_right = message.starts_with(&format!("it.csv{place}: ")) && message.contains(wanted);
        assert!(is_right, "{text}\n{message}");
    }
}

#[test]
fn a_form_has_an_entrant_for_each_pupil_whatever_else_it_asks() {
    let questions = "What is your first move?,What do you play if your opponent played... [Rock],\
        \"If they played paper, what will you play?\",3. If they played scissors";
    for (before, about, after) in [
        ("Timestamp,Your name", "2026/03/02 9:15:07 AM GMT,Ann Lee", ""),
        (
            "Timestamp,Username,Total score,Last name,First name",
            ",a@x.org,0 / 0,Lee,Ann",
            ",Describe your strategy",
        ),
        (
            "ID,Start time,Completion time,Email,Name,Last modified time,Name2",
            "1,3/2/26 9:15:07,3/2/26 9:16:07,anonymous,,,Ann Lee",
            ",Points - First move,Feedback - First move",
        ),
    ] {
        let (pupils, told) =
            read_all(&format!("{before},{questions}{after}\n{about},Rock,Paper,Scissors,Rock"));
        assert_eq!((pupils, &*told), (vec![("Ann Lee".into(), read_one(&beat_last()))], ""));
    }
    let (pupils, _) =
        read_all("Name,Your strategy\nAnn,\"Rock first\nThen beat their move\"\nBo,R R P");
    assert_eq!([&pupils[0].1, &pupils[1].1], [&read_one(&beat_last()), &read_one("RRP")]);
    assert_eq!(read_all("Name,Rock,Paper,Scissors\nAnn,50,50,0").0[0].1, read_one("R or P"));
}

#[test]
fn the_latest_answer_counts_and_a_bad_one_costs_only_its_writer() {
    let (pupils, told) = read_all(
        "Timestamp,Email,Name,Always
        3/2/2026 9:20,a@x.org,Ann,rock
        3/2/2026 9:10,a@x.org,ANN,paper
        3/2/2026 9:11,b@x.org,Bo,rock
        3/2/2026 9:12,c@x.org,Cy,dynamite
        3/2/2026 9:13,b@x.org,bo,paper
        3/2/2026 9:14,d@x.org,Bo,scissors
        3/2/2026 9:15,,,rock
        3/2/2026 9:16,e@x.org,Di,",
    );
    let wanted = [
        ("Ann", read_one("rock")),
        ("Bo", read_one("paper")),
        ("Cy", "it.csv, line 5, under 'always': cannot tell what 'dynamite' means".into()),
        ("Bo (2)", read_one("scissors")),
        ("line 8", read_one("rock")),
        ("Di", "it.csv, line 9: nothing says what to play".into()),
    ];
    assert_eq!(pupils.len(), wanted.len());
    for ((name, result), (wanted_name, wanted)) in pupils.iter().zip(wanted) {
        assert!(name == wanted_name && result.starts_with(&wanted), "{name}: {result}");
    }
    assert!(
        told.contains("line 2: Ann answered more") && told.contains("line 6: Bo answered more")
    );
}

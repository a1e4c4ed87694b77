//! Game files that could be read backwards, or as a game that they are not.

use crate::common::{Sandbox, assert_has};

/// Whether the first shape beats the second, in the clean file that these arguments give.
fn beats(sandbox: &Sandbox, arguments: &str, [winner, loser]: [&str; 2]) -> bool {
    sandbox.ok(&format!("rules {arguments} --out clean.csv --force"));
    let answer = sandbox.ok("rules clean.csv --json").json();
    let mut rules = answer["rules"].as_array().unwrap().iter();
    rules.any(|rule| rule["winner"] == winner && rule["loser"] == loser)
}

#[test]
fn a_verb_is_read_with_the_word_that_follows_it() {
    let sandbox = Sandbox::new();
    for (verb, pair) in
        [("prey on", ["ant", "bee"]), ("ties up", ["ant", "bee"]), ("is prey to", ["bee", "ant"])]
    {
        sandbox.write("it.txt", format!("ant {verb} bee\nbee {verb} cat\ncat {verb} ant\n"));
        assert!(beats(&sandbox, "it.txt", pair), "{verb}");
    }
}

#[test]
fn words_that_say_who_loses_are_followed() {
    let sandbox = Sandbox::new();
    let verbs = ["verliert gegen", "pierde contra", "est battu par", "fears", "is weaker than"];
    let sentences = verbs.map(|verb| format!("ant {verb} bee\nbee {verb} cat\ncat {verb} ant\n"));
    for text in sentences.iter().map(String::as_str).chain([
        "ant,loses to,bee\nbee,loses to,cat\ncat,loses to,ant\n",
        "loser,verb,winner\nant,is stung by,bee\nbee,is eaten by,cat\n",
        "Die Ant verliert gegen die Bee. Die Bee verliert gegen den Cat. Der Cat verliert gegen die Ant.",
        r#"{"weak_to": {"ant": ["bee"], "bee": ["cat"], "cat": ["ant"]}}"#,
        r#"[["ant", "is stung by", "bee"], ["cat", "swats", "bee"], ["ant", "bites", "cat"]]"#,
    ]) {
        sandbox.write("it.txt", text);
        assert!(beats(&sandbox, "it.txt", ["bee", "ant"]), "{text}");
    }
    assert!(beats(&sandbox, "it.txt --reverse", ["bee", "ant"]));
}

#[test]
fn rules_that_may_be_backwards_are_refused_until_the_user_says_which_is_meant() {
    let (sandbox, usual, own) = (Sandbox::new(), ["paper", "rock"], ["bee", "ant"]);
    #[rustfmt::skip]
    let files = [
        ("it.json", r#"{"rock": ["paper"], "paper": ["scissors"], "scissors": ["rock"]}"#, usual, "backwards"),
        ("it.csv", ",rock,paper,scissors\nrock,0,1,-1\npaper,-1,0,1\nscissors,1,-1,0\n", usual, "backwards"),
        ("it.csv", "shape,wins\nrock,paper\npaper,scissors\nscissors,rock\n", usual, "backwards"),
        ("it.csv", "winner,verb,loser\nant,is stung by,bee\nbee,is eaten by,cat\n", own, "says otherwise"),
        ("it.txt", "kő kikap papír\npapír kikap olló\nolló kikap kő\n", ["papír", "kő"], "backwards"),
        ("it.txt", "ant kikap bee\nbee kikap cat\ncat kikap ant\n", own, "'kikap' could mean"),
        ("weaknesses.json", r#"{"ant": "bee", "bee": "cat", "cat": "ant"}"#, own, "'weak'"),
        ("it.csv", "1: the row loses to the column\n,ant,bee\nant,0,1\nbee,0,0\n", own, "'loses to'"),
    ];
    for (name, text, [winner, loser], cause) in files {
        sandbox.write(name, text);
        let message = sandbox.refused(&format!("rules {name}"));
        assert_has(&message, cause);
        assert_has(&message, "--reverse");
        assert!(beats(&sandbox, &format!("{name} --reverse"), [winner, loser]), "{text}");
        assert!(beats(&sandbox, &format!("{name} --as-written"), [loser, winner]), "{text}");
    }
    assert_has(&sandbox.refused("rules rps --reverse"), "for a game file");
}

#[test]
fn a_matrix_that_is_not_competitive_is_not_turned_into_another_game() {
    let sandbox = Sandbox::new();
    let codes = ",rock,paper,scissors\nrock,0,2,1\npaper,1,0,2\nscissors,2,1,0\n";
    for (text, cause) in [
        (",cooperate,defect\ncooperate,3,0\ndefect,5,\n", "needs a number in every cell"),
        (";c;d\nc;3,3;0,5\nd;4,0;1,1\n", "a game must be the same for both players"),
        (",a,b\na,\"3,2\",\"0,0\"\nb,\"0,0\",\"2,3\"\n", "the same for both players"),
        (",c,d\nc,2,2\nd,2,2\n", "no shape beats another"),
        (",a,b,c\na,,2,1\nb,1,,2\nc,2,1,\n", "codes for the player who wins"),
        (codes, "codes for the player who wins"),
    ] {
        sandbox.write("it.txt", text);
        assert_has(&sandbox.refused("rules it.txt"), cause);
    }
    assert!(beats(&sandbox, "it.txt --zero-sum --reverse", ["paper", "rock"]));
    sandbox.write("it.txt", ",a,b,c\na,1,2,½\nb,½,1,2\nc,2,½,1\n");
    assert_has(&sandbox.ok("rules it.txt").stderr, "--zero-sum");
    assert!(beats(&sandbox, "it.txt --zero-sum", ["a", "b"]));
}

#[test]
fn source_code_and_other_data_are_no_rules() {
    let sandbox = Sandbox::new();
    let object = "const game = {\n  ant: {\n    bee: 'ant bites bee',\n  },\n  bee: {\n    ant: 'bee stings cat',\n  },\n}\n";
    for (name, text, cause) in [
        ("it.js", object, "source code"),
        ("it.txt", object, "line 1: this looks like source code"),
        (
            "it.txt",
            "A wird von B besiegt\nB wird von C besiegt\nC wird von A besiegt\n",
            "found no rules",
        ),
        ("it.py", "winner, loser\na, b\n", "source code"),
        ("it.json", r#"{"name": "my-game", "license": "MIT"}"#, "does not look like rules"),
        ("it.yml", "debug: on\ncolour: on\nsound: on\nmusic: off\nhints: off\n", "found no rules"),
    ] {
        sandbox.write(name, text);
        assert_has(&sandbox.refused(&format!("rules {name}")), cause);
    }
}

#[test]
fn a_direction_that_was_assumed_is_in_the_pages_and_the_json() {
    let sandbox = Sandbox::new();
    sandbox.write("it.json", r#"{"ant": "bee", "bee": "cat", "cat": "ant"}"#);
    for (command, page) in [
        ("rules it.json", None),
        ("tournament copy random --game it.json --matches 2 --out run", Some("run/report.html")),
        ("population run --out shares", Some("shares/population.html")),
        ("study copy --against random --game it.json --matches 2 --out s", Some("s/study.html")),
    ] {
        let answer = sandbox.ok(&format!("{command} --json")).json();
        assert_has(&answer["assumptions"].to_string(), "so ant beats bee");
        page.into_iter().for_each(|page| assert_has(&sandbox.read(page), "so ant beats bee"));
    }
}

//! Game files and tables as text.

use crate::common::{Sandbox, assert_has};
use crate::{WELL, sandbox};
use serde_json::Value;

pub const TABLE: &str = "mine,theirs,rock,paper,scissors
start,start,1,1,1
rock,paper,0,0,1
*,paper,0.5,0.25,0.25
*,*,0.25,0.75,0
";

/// Shows any difference in the shapes, their order, the rules or the weights.
pub fn played(sandbox: &Sandbox, arguments: &str) -> Value {
    let output = sandbox.ok(&format!("match {arguments} --rounds 60 --json"));
    assert!(!output.stderr.contains("warning"), "{}", output.stderr);
    let mut played = output.json();
    played["game"].take();
    played
}

/// The same table as people and their programs save it.
fn resaved(clean: &str) -> Vec<Vec<u8>> {
    let lines =
        |change: &dyn Fn(&str) -> String| clean.lines().map(|it| change(it) + "\n").collect();
    let utf16 =
        |text: String| text.replace(',', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts: [String; 14] = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.to_uppercase(),
        format!("sep=;\n{}", clean.replace(',', ";").replace('.', ",")),
        format!("Mine and theirs: the \"winner, and a loser\n,,,\n\n{clean}"),
        clean.replace('\n', "\n,,\n  \n# a remark\n"),
        clean.replace(',', "   "),
        clean.replace("0.25", "25%").replace("0.75", "3/4").replace(",0\n", ",\n"),
        lines(&|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        lines(&|line| format!("\"{}\"", line.replace(',', "\", \""))),
        lines(&|line| format!(",{line},")),
        lines(&|line| format!("{line},\"a note,\non two lines\"")).replacen(
            "a note,\non two lines",
            "Notes",
            1,
        ),
        format!("{clean}Total,,\n"),
        lines(&|line| format!("| {} |", line.replace(',', " | "))).replacen(
            '\n',
            "\n|---|---|\n",
            1,
        ),
    ];
    texts
        .into_iter()
        .map(Vec::from)
        .chain([utf16(clean.into()), utf16(format!("\u{feff}{clean}"))])
        .collect()
}

#[test]
fn a_file_plays_the_same_however_it_was_saved() {
    let sandbox = sandbox();
    for (clean, arguments) in [(WELL, "clever nash --game it.csv"), (TABLE, "it.csv random")] {
        sandbox.write("it.csv", clean);
        let wanted = played(&sandbox, arguments);
        for bytes in resaved(clean) {
            sandbox.write("it.csv", &bytes);
            assert_eq!(played(&sandbox, arguments), wanted, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn accents_are_the_same_in_any_encoding_and_composition() {
    let sandbox = sandbox();
    sandbox.write("a.csv", b"winner,loser\n\xc9p\xe9e,b\nb,c\nc,\xe9p\xe9e\n");
    sandbox.write("b.csv", "winner,loser\nc,e\u{301}pe\u{301}e.\nb,ｃ\nÉPÉE,b\n");
    let [a, b] = ["a", "b"].map(|name| played(&sandbox, &format!("copy random --game {name}.csv")));
    assert_eq!(a, b);
    assert_has(&a.to_string(), "épée");
}

#[test]
fn a_legacy_encoding_is_recognised_and_named() {
    let sandbox = sandbox();
    for (shapes, encoding) in [
        (["kamień", "nożyce", "papier"], encoding_rs::WINDOWS_1250),
        (["bär", "jäger", "großmutter"], encoding_rs::WINDOWS_1252),
        (["камень", "ножницы", "бумага"], encoding_rs::WINDOWS_1251),
        (["グー", "チョキ", "パー"], encoding_rs::SHIFT_JIS),
    ] {
        let [a, b, c] = shapes;
        let text = format!("winner,loser\n{a},{b}\n{b},{c}\n{c},{a}\n");
        sandbox.write("it.csv", encoding.encode(&text).0);
        let output = sandbox.ok("rules it.csv");
        assert_has(&output.stdout, &format!("{a} beats {b}"));
        assert_has(&output.stderr, &format!("{} was assumed", encoding.name()));
    }
    // So few characters fit several encodings, and the note is all that can be given.
    sandbox.write("it.csv", encoding_rs::GBK.encode("winner,loser\n石头,剪刀\n").0);
    assert_has(&sandbox.ok("rules it.csv").stderr, "it.csv: this is not Unicode");
}

#[test]
fn a_table_names_what_it_leaves_out() {
    let sandbox = sandbox();
    let header = "mine,theirs,rock,paper,scissors";
    let wanted = sandbox.ok("solve rock.csv copy --json").json();
    for (rest, remark) in [
        ("\n*,*,1,0,0\n*,rock,0,1,0", "warning: rock.csv, line 3: this row can never apply"),
        ("\n*,*,1,0,0\n*,*,0,1,0", "warning: rock.csv, line 3: this row can never apply"),
        ("\n*,*,1,0,0\nTotal:,,1,0,0", "line 3: skipped as a row of totals"),
        ("\n,,%,%,%\n*,*,100,0,0", "line 2: skipped as a row of units"),
        (",mood\n*,*,1,0,0,calm", "line 1: the column 'mood' is not understood"),
        (",\n*,*,1,0,0,calm", "the column number 6 (with no heading) is not understood"),
    ] {
        sandbox.write("rock.csv", format!("{header}{rest}\n"));
        let output = sandbox.ok("solve rock.csv copy --json");
        assert_eq!(output.json(), wanted);
        for stderr in [output.stderr, sandbox.ok("tournament rock.csv copy --no-save").stderr] {
            assert_has(&stderr, remark);
        }
    }
}

#[test]
fn a_file_that_spells_out_a_built_in_game_plays_as_that_game() {
    let sandbox = sandbox();
    for (game, strategy) in [("rps", "pibot"), ("rpsls", "clever"), ("11", "clever")] {
        let rules = sandbox.ok(&format!("rules {game} --json")).json();
        let rows = rules["rules"].as_array().unwrap().iter().rev();
        let rows: String =
            rows.map(|rule| format!("{},{}\n", rule["loser"], rule["winner"])).collect();
        sandbox.write("it.csv", format!("loser,winner\n{rows}").to_uppercase());
        let [spelt, built_in] =
            ["it.csv", game].map(|it| played(&sandbox, &format!("{strategy} random --game {it}")));
        assert_eq!(spelt, built_in);
    }
    sandbox.write("it.csv", "winner,loser\na,b\nb,c\nc,a\n");
    sandbox.ok("match pibot random --game it.csv");
}

#[test]
fn the_first_row_that_fits_is_used_and_start_counts_wherever_it_stands() {
    let sandbox = sandbox();
    let rows = "paper,*,0,0,1\n*,rock,0,1,0\nscissors,*,1,0,0\n*,*,1,0,0\nstart,start,0,0,1\n";
    sandbox.write("it.csv", format!("mine,theirs,R,P,S\n{rows}"));
    let rounds = &played(&sandbox, "it.csv rock.csv")["rounds"];
    assert_eq!([0, 1, 2].map(|round| &rounds[round][0]), ["scissors", "paper", "scissors"]);
}

#[test]
fn a_bad_game_is_refused_with_its_line_and_cause() {
    let many: String = (0..101).map(|number| format!("s{number},,s{}\n", number + 1)).collect();
    for (rows, message) in [
        ("a,,b\n\n\nb,,a\n", "it.csv, line 5: b beats a, but in line 2 a beats b"),
        ("a,\"x\ny\",b\nA,,a\n", "it.csv, line 4: a cannot beat itself"),
        ("a,b\n", "it.csv, line 2: the rule has no loser"),
        ("a,x,b,c\n", "it.csv, line 2: the row has more cells than the header"),
        ("a,x,\"b\nb,x,c\n", "it.csv, line 2: a quote is never closed"),
        ("start,,b\n", "it.csv, line 2: a shape cannot be called 'start'"),
        ("a\u{1b}[0m,,b\n", "it.csv, line 2: a shape or a verb is up to 40 printable"),
        ("", "it.csv: there are no rules"),
        (&many, "it.csv, line 102: a game has at most 101 shapes"),
        (&"a,,b\n".repeat(20_001), "it.csv, line 20002: a file has at most 20,000 rows"),
        (&" ".repeat(9 << 20), "it.csv: a file has at most 8 MB"),
    ] {
        let sandbox = sandbox();
        sandbox.write("it.csv", format!("winner,verb,loser\n{rows}"));
        assert_has(&sandbox.refused("rules --game it.csv"), message);
    }
    assert_has(&sandbox().refused("rules rock.csv"), "'winner' and 'loser'");
}

#[test]
fn a_shape_that_appears_once_is_doubted_in_any_command_and_a_slip_is_refused() {
    let sandbox = sandbox();
    for command in ["rules", "solve copy", "tournament core"] {
        sandbox.write("it.csv", WELL.replace("cuts,paper", "cuts,cloth"));
        let warning = sandbox.ok(&format!("{command} --game it.csv")).stderr;
        assert_has(&warning, "line 5: 'cloth' appears only once");
        sandbox.write("it.csv", WELL.replace("cuts,paper", "cuts,papre"));
        let message = sandbox.refused(&format!("{command} --game it.csv"));
        assert_has(&message, "line 5: 'papre' appears only once; did you mean 'paper'?");
    }
}

#[test]
fn a_bad_table_is_refused_with_its_line_and_cause() {
    for (old, new, message) in [
        ("0.75", "lots", "line 5: under paper: 'lots' is not a weight"),
        ("0.75", "-1", "line 5: under paper: a weight is a finite number of 0 or more"),
        ("0.75", "0,75", "line 5: the row has more cells than the header"),
        ("0.5,0.25,0.25", "50%,25,25", "line 4: '25' beside '50%' is ambiguous"),
        ("0,0,1", "0,,0%", "line 3: no shape has a weight above 0"),
        (
            "*,paper",
            "*,papre",
            "line 4: 'papre' is not a shape of the game rps; did you mean 'paper'?",
        ),
        ("*,paper", "#REF!,paper", "line 4: '#ref!' is not a shape"),
        ("*,paper", ",paper", "line 4: mine and theirs each need a shape"),
        ("start,start", "start,rock", "line 2: start is the first round"),
        ("*,*", "*,rock", "it.csv: no row covers mine = rock, theirs = scissors"),
        (",scissors", ",Spock", "line 1: a column has weights, but 'spock' is not a shape"),
        (",scissors", ",R", "line 1: two columns are for 'rock'"),
    ] {
        let sandbox = sandbox();
        sandbox.write("it.csv", TABLE.replacen(old, new, 1));
        assert_has(&sandbox.refused("solve it.csv"), message);
    }
}

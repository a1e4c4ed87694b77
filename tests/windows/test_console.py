"""The menu and `play`, at a console and through a pipe."""

from pathlib import Path


def test_the_menu_opens_by_itself(at_console):
    status, screen = at_console("", ("Your choice:", "3\r"), ("A tournament:", "0\r"))
    assert status == 0 and screen.endswith("Goodbye.") and "[0m" not in screen


def test_a_name_with_accents_is_typed_and_saved(at_console):
    line = "play rockbot --preset handicap --save é.csv"
    status, _ = at_console(line, ("name", "Zoë\rp\rp\rp\r"), ("any key", "x"))
    assert status == 0
    assert Path("é.csv").read_text("utf-8").count("Zoë") == 3


def test_the_first_of_two_people_types_unseen(at_console):
    status, screen = at_console(
        "play human --first-to 1", ("hidden:", "ScIsSoRs\r"), ("Player 2,", "rock\r")
    )
    assert status == 0 and "Player 2 wins" in screen and "ScIs" not in screen


def test_ctrl_c_leaves_a_prompt(at_console):
    assert at_console("menu", ("Your choice:", "\x03"))[0] == 130


def test_answers_are_piped(roshambo):
    assert "Player wins" in roshambo("play rockbot --first-to 2", typed="p\np\n")

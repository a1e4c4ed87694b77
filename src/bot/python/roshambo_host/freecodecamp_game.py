"""Stands in for the course's `RPS_game.py`, which many players import and few hand in.

It is written from the behaviour of that file. As in the original, opponents keep their state in
default arguments, which some players override to simulate them.
"""

from __future__ import annotations

import random
from typing import Callable

COUNTER = {"R": "P", "P": "S", "S": "R"}
PAIRS = {first + second: 0 for first in "RPS" for second in "RPS"}
Player = Callable[[str], str]


def play(player1: Player, player2: Player, num_games: int, verbose: bool = False) -> float:
    """The first player's percentage of the decided rounds."""
    first, second, won, lost = "", "", 0, 0
    for _ in range(num_games):
        first, second = player1(second), player2(first)
        won += COUNTER.get(second) == first
        lost += COUNTER.get(first) == second
    return 100 * won / max(won + lost, 1)


def quincy(prev_play: str, counter: list[int] = [0]) -> str:  # noqa: B006
    counter[0] += 1
    return "RRPPS"[counter[0] % 5]


def kris(prev_opponent_play: str) -> str:
    return COUNTER[prev_opponent_play or "R"]


def mrugesh(prev_opponent_play: str, opponent_history: list[str] = []) -> str:  # noqa: B006
    opponent_history.append(prev_opponent_play)
    recent = opponent_history[-10:]
    return COUNTER[max(recent, key=recent.count) or "S"]


def abbey(
    prev_opponent_play: str,
    opponent_history: list[str] = [],  # noqa: B006
    play_order: list[dict[str, int]] = [PAIRS],  # noqa: B006
) -> str:
    last, counts = prev_opponent_play or "R", play_order[0]
    if opponent_history:
        counts[opponent_history[-1] + last] += 1
    opponent_history.append(last)
    return COUNTER[max("RPS", key=lambda shape: counts[last + shape])]


def random_player(prev_opponent_play: str) -> str:
    return random.choice("RPS")


def human(prev_opponent_play: str) -> str:
    return input()

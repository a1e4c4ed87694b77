"""A freeCodeCamp player: finds the last time that the opponent's last three moves came up."""

from __future__ import annotations

BEAT = {"R": "P", "P": "S", "S": "R"}
history: list[str] = []


def player(prev_play: str) -> str:
    history.append(prev_play)
    moves = "".join(history)
    earlier = moves.rfind(moves[-3:], 0, -1)
    return BEAT[moves[earlier + 3]] if len(moves) > 3 and earlier >= 0 else "R"

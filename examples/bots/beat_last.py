"""The line protocol in Python: beats the opponent's last shape, in any game."""

from __future__ import annotations

import random
import sys

beaten_by: dict[str, list[str]] = {}
shapes: list[str] = []
for line in sys.stdin:
    word, *rest = line.split()
    if word == "beats":
        for loser in rest[1:]:
            beaten_by.setdefault(loser, []).append(rest[0])
    elif word == "new":
        random.seed(int(rest[0]))
        shapes = rest[4:]
        print(random.choice(shapes), flush=True)
    elif word == "round":
        print(random.choice(beaten_by.get(rest[1], shapes)), flush=True)

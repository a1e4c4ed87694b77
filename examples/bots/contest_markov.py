"""An rpscontest script: beats what most often followed the opponent's last move."""

# mypy: disable-error-code="comparison-overlap, operator"
import random

BEAT = {"R": "P", "P": "S", "S": "R"}

if input == "":
    history = ""
history += input
counts = [(history.count(history[-1:] + move), random.random(), move) for move in "RPS"]
output = BEAT[max(counts)[2]]

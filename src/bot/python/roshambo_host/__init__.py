"""Runs a Python bot for the runner, with only the standard library.

`main`, `wire`, `serve`, `chance`, `surroundings` and `rpscontest` also run on Python 2.7, so their
types are in comments. They import little, because the host is started for many a pair.
"""

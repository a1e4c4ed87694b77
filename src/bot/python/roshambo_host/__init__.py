"""Runs a Python bot for the runner, with only the standard library.

`main`, `wire`, `serve`, `chance`, `inputs`, `watch`, `source`, `file_bot` and `rpscontest` also run
on Python 2.7, so their types are in comments. They import little, as the host is started often.
"""

# In place of `typing`'s, which Python 2 lacks and Python 3 is slow to import.
TYPE_CHECKING = False

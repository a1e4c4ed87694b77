"""Python 2's standard library, as far as scripts for rpscontest use it."""

from __future__ import annotations

import importlib
import itertools
import math
import operator
import random
import string
import sys
import time
from typing import Any

from .py2_runtime import divide

MODULES = {
    "Queue": "queue",
    "StringIO": "io",
    "UserDict": "collections",
    "__builtin__": "builtins",
    "cPickle": "pickle",
    "cStringIO": "io",
}
STRING_METHODS = "count find index lower replace rfind rindex split strip translate upper"


def provide_modules() -> None:
    sys.modules.update({old: importlib.import_module(new) for old, new in MODULES.items()})
    sets = sys.modules["sets"] = type(sys)("sets")
    vars(sets).update(Set=set, ImmutableSet=frozenset)


def restore_members() -> None:
    floor, ceil = math.floor, math.ceil
    vars(math).update(floor=lambda x: float(floor(x)), ceil=lambda x: float(ceil(x)))
    vars(sys).update(maxint=sys.maxsize)
    vars(time).update(clock=time.process_time)
    vars(operator).update(div=divide)
    vars(itertools).update(izip=zip, imap=map, ifilter=filter)
    vars(itertools).update(izip_longest=itertools.zip_longest, ifilterfalse=itertools.filterfalse)
    vars(string).update(
        {name: getattr(str, name) for name in STRING_METHODS.split()},
        join=lambda words, sep=" ": sep.join(words),
        letters=string.ascii_letters,
        lowercase=string.ascii_lowercase,
        maketrans=str.maketrans,
        uppercase=string.ascii_uppercase,
    )
    restore_draws()


def restore_draws() -> None:
    """Both versions draw the same floats from a seed, but Python 2 scaled one float for each
    choice. Copying that makes most scripts play the same moves on both."""
    new_randrange = random.randrange

    def choice(seq: Any) -> Any:
        return seq[int(random.random() * len(seq))]

    def randrange(*bounds: float) -> Any:
        choices = range(*map(int, bounds))
        if 0 < choices.stop - choices.start < 1 << 53:
            return choice(choices)
        return new_randrange(choices.start, choices.stop, choices.step)

    def shuffle(items: list[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = randrange(last + 1)
            items[last], items[other] = items[other], items[last]

    vars(random).update(choice=choice, randrange=randrange, shuffle=shuffle)
    vars(random).update(randint=lambda a, b: randrange(a, b + 1))

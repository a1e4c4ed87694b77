"""Seeds the usual random number generators from the match's seed."""

import random
import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

# Supplies seeds to generators that the bot creates, or reseeds, without giving one.
spare = random.Random(0)
SPARE_STREAM = 1 << 31
# All other methods of a generator draw through these.
BASIC_METHODS = ("random", "getrandbits", "seed", "getstate", "setstate", "jumpahead")


def fill_in_missing_seeds():
    # type: () -> None
    """Call it once, after the libraries have been imported."""
    hidden = random.random.__self__  # type: ignore[attr-defined]
    with_spare_seed(random.Random, "seed", "a", 1)
    random.seed = hidden.seed
    if "numpy.random" in sys.modules:
        for name in ("seed", "default_rng"):
            with_spare_seed(sys.modules["numpy.random"], name, "seed", 0)


def with_spare_seed(owner, name, keyword, place, seeds=spare):
    # type: (object, str, str, int, random.Random) -> None
    """Fills in a missing seed, which is the argument at this position or keyword."""
    original = getattr(owner, name, None)

    def seeded(*arguments, **keywords):
        # type: (Any, Any) -> Any
        given = arguments[place] if len(arguments) > place else keywords.pop(keyword, None)
        chosen = seeds.getrandbits(32) if given is None else given
        assert original
        return original(*arguments[:place] + (chosen,) + arguments[place + 1 :], **keywords)

    if original:
        setattr(owner, name, seeded)


def make_switchable():
    # type: () -> random.Random
    """Gives the generator behind the module's functions. With the `__dict__` of a `new_generator`,
    it draws that one's numbers."""
    hidden = random.random.__self__  # type: ignore[attr-defined]

    def looked_up_late(name):
        # type: (str) -> Any
        def method(generator, *arguments, **keywords):
            # type: (random.Random, Any, Any) -> Any
            return getattr(generator, name)(*arguments, **keywords)

        return method.__get__(hidden)

    vars(random).update((it, looked_up_late(it)) for it in BASIC_METHODS if hasattr(random, it))
    return hidden  # type: ignore[no-any-return]


def new_generator():
    # type: () -> dict[str, Any]
    own = random.Random(0)
    vars(own).update((it, getattr(own, it)) for it in BASIC_METHODS if hasattr(own, it))
    return vars(own)


def seed(number):
    # type: (int) -> None
    random.seed(number)
    spare.seed(number + SPARE_STREAM)
    modules = sys.modules
    if "numpy.random" in modules:
        modules["numpy.random"].seed(number)
    if "torch" in modules:
        modules["torch"].default_generator.manual_seed(number)
    if "tensorflow" in modules and hasattr(modules["tensorflow"].random, "set_seed"):
        modules["tensorflow"].random.set_seed(number)

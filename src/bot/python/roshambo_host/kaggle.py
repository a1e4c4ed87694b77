"""Agents for the `rps` environment of `kaggle-environments`."""

from __future__ import annotations

import operator
import os
import time

from . import TYPE_CHECKING, kaggle_package
from .file_bot import TAKES_ANY_NUMBER, FileBot
from .files import without_kaggle_folders
from .wire import Failure, Illegal

if TYPE_CHECKING:
    from typing import Any

    from .serve import Move
    from .wire import Match

ACT_TIMEOUT, OVERAGE = 1, 60
# What Python itself may put in a module.
HIDDEN = ("__annotate__", "__loader__")
# Text that `kaggle_remarks` may have something to say about.
REMARKABLE = ("__file__", "np.int", "np.float", "np.object", "np.str", "numpy.")


class Struct(dict):  # type: ignore[type-arg]
    """Allows `x.key` as well as `x["key"]`, once it has been made its own `__dict__`."""


class Kaggle(FileBot):
    def prepare(self) -> None:
        self.agent_warning, self.is_guessing = "", False
        # In a weighted game, each shape's payoff against each, in hundredths.
        self.gains = [int(gain) for gain in self.options.get("gains", "").split()]
        super().prepare()
        self.code = self.compile_source(without_kaggle_folders(self.source))
        self.remarks = self.remarks_on_source()

    def remarks_on_source(self) -> list[str]:
        found = []
        if any(line.startswith("#%%writefile") for line in self.source.split("\n", 5)[:5]):
            found.append("Kaggle would not load the file with its %%writefile line")
        modules = {
            os.path.splitext(it)[0].split(os.sep)[0] for it in self.options["modules"].split()
        }
        # Few have any of these, and parsing would slow the start of the rest.
        signs = REMARKABLE + ("  import ", "  from ") + (("\t",) if modules else ())
        if any(sign in self.source for sign in signs):
            from .kaggle_remarks import remarks

            found.extend(remarks(self.source, self.path, modules))
        return found

    def opens_neighbour(self, name: str) -> None:
        if not any(word in self.source for word in ("/kaggle", "chdir")):
            advice = f"write /kaggle_simulations/agent/{name}"
            self.wire.remark(f"it opens {name} by a relative path, which fails on Kaggle: {advice}")

    def import_libraries(self, names: list[str]) -> None:
        kaggle_package.provide(names)
        super().import_libraries(names)

    def start(self, match: Match) -> Move:
        namespace = self.fresh_globals(match)
        exec(self.code, namespace)
        name, agent = self.find_agent(namespace)
        count = self.argument_count(agent)
        for remark in self.remarks:
            self.wire.remark(remark)
        self.wire.say("loaded", name)
        settings = {
            "episodeSteps": match.rounds + 1,
            "actTimeout": ACT_TIMEOUT,
            "runTimeout": 1200,
            "signs": match.shapes,
            "tieRewardThreshold": 20,
            "agentTimeout": OVERAGE,
            "__raw_path__": self.path,
        }
        move = self.stepper(agent, count, settings, match.shapes)
        return self.or_histories(move, name, match) if "guess" in self.options else move

    def or_histories(self, as_agent: Move, name: str, match: Match) -> Move:
        """Tries the callable as an agent and, if its first move fails, as a histories bot."""
        move: Move

        def first(mine: int, theirs: int) -> int:
            nonlocal move
            try:
                self.is_guessing = True
                shape, move = as_agent(mine, theirs), as_agent
                self.is_guessing = False
                return shape
            except Exception as error:
                from .histories import by_histories

                namespace = self.fresh_globals(match)
                exec(self.code, namespace)
                move = by_histories(self, namespace.get("move", namespace[name]))
                try:
                    shape = move(mine, theirs)
                except Exception:
                    raise error from None
            if match.shapes != 3:
                raise Failure("a bot in the histories convention plays only rps")
            self.wire.say("histories", "")
            return shape

        move = first
        return lambda mine, theirs: move(mine, theirs)

    def stepper(self, agent: Any, count: int, settings: dict[str, Any], signs: int) -> Move:
        step, reward, gains, clock = 0, 0, self.gains, time.perf_counter
        overage: float = OVERAGE

        def move(mine: int, theirs: int) -> int:
            nonlocal step, reward, overage
            # New for each step, as an agent may keep or change them.
            seen, rules = Struct(remainingOverageTime=overage, step=step), Struct(settings)
            seen.__dict__, rules.__dict__ = seen, rules
            if gains:
                reward += gains[mine * signs + theirs] if step else 0
                seen["reward"] = reward / 100 if reward % 100 else reward // 100
            else:
                if mine != theirs:
                    reward += 1 if (mine - theirs) % signs % 2 else -1
                seen["reward"] = reward
            if step:
                seen["lastOpponentAction"] = theirs
            step += 1
            start = clock()
            action = agent(seen, rules) if count > 1 else agent(seen) if count else agent()
            if (overrun := clock() - start - ACT_TIMEOUT) > 0:
                overage -= overrun
            if type(action) is int and 0 <= action < signs:
                return action
            return self.coerce_action(action, signs)

        return move

    def find_agent(self, namespace: dict[str, Any]) -> tuple[str, Any]:
        if self.entry:
            agent = self.entry_point(namespace)
            return self.entry, agent() if isinstance(agent, type) else agent
        names = [name for name, it in namespace.items() if callable(it) and name not in HIDDEN]
        if not names:
            raise Failure("defines nothing that can be called")
        if self.options["other"] and names[-1] not in self.options["expected"].split():
            self.agent_warning = f"its agent is {names[-1]}, the last callable, as on Kaggle"
            self.agent_warning += f"; for another, add ::{self.options['other']}"
            self.wire.say("note", f"{self.options['name']}: {self.agent_warning}")
        return names[-1], namespace[names[-1]]

    def argument_count(self, agent: Any) -> int:
        """How many arguments it takes. Kaggle reads `__code__` if there is one, or passes both."""
        code = getattr(agent, "__code__", None)
        on_kaggle = min(code.co_argcount, 2) if code else 2
        function = agent if code else agent.__call__
        code = getattr(function, "__code__", None)
        if code is None or code.co_flags & TAKES_ANY_NUMBER:
            count = 2
        else:
            count = min(code.co_argcount - hasattr(function, "__self__"), 2)
        if count != on_kaggle:
            self.wire.remark(f"Kaggle would call it with {on_kaggle} arguments, not {count}")
        return count

    def coerce_action(self, action: Any, signs: int) -> int:
        if action is None and not self.is_guessing:
            self.wire.remark("it returns None, which plays rock, here as on Kaggle")
            return 0
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < signs:
            raise Illegal(action, f"a whole number from 0 to {signs - 1}")
        if isinstance(action, bool) or not isinstance(action, int):
            kind = f"{type(action).__module__}.{type(action).__name__}".replace("builtins.", "")
            self.wire.remark(f"it returns a {kind}, which Kaggle would reject: wrap it in int()")
        return int(number)

    def advice(self, error: BaseException) -> str:
        return f"; {self.agent_warning}" if self.agent_warning else super().advice(error)

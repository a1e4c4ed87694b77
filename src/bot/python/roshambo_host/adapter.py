"""Bots of a contest's own convention, which the organiser's `adapt(bot)` knows how to call."""

from __future__ import annotations

import os
import sys

from . import TYPE_CHECKING
from .answers import Failure, shape_of
from .file_bot import MODULE, new_module
from .old_file_bot import OldFileBot
from .source import compiled, parsed, read_source

if TYPE_CHECKING:
    from typing import Any

    from .serve import Move
    from .sites import Site
    from .wire import Match


class Adapter(OldFileBot):
    def prepare(self) -> None:
        self.adapter_path = self.options["adapter"]
        self.folders_of_code.append(os.path.dirname(self.adapter_path))
        self.adapter = compiled(read_source(self.adapter_path), self.adapter_path)
        super().prepare()

    def is_self_contained(self) -> bool:
        return False

    def sites(self, tree: Any) -> list[Site]:
        from .argument_sites import calls_in_adapter, sites_in

        adapter = parsed(read_source(self.adapter_path), self.adapter_path)
        # Given the module, it may look through all that is there.
        defined = [it.name for it in tree.body if hasattr(it, "name")]
        entries = [self.entry] if self.entry else self.options["used"].split() + defined
        return sites_in(tree, entries, None, calls_in_adapter(adapter, self.entry))

    def start(self, match: Match) -> Move:
        namespace, words = self.fresh_globals(match), tuple(self.options["shapes"].split("\n"))
        # First, so that it can provide what the bots import.
        adapter = new_module("roshambo_adapter", self.adapter_path)
        exec(self.adapter, adapter)
        exec(self.code, namespace)
        bot = self.entry_point(namespace) if self.entry else sys.modules[MODULE]
        choose = adapter["adapt"](bot)
        if not callable(choose):
            raise Failure(f"the adapter's adapt(bot) gave {choose!r}, and not a function")
        self.wire.say("loaded", self.entry)
        initials = [word[:1] for word in words]
        by_initial = {word[:1]: word for word in words if initials.count(word[:1]) == 1}
        my_shapes: list[str] = []
        their_shapes: list[str] = []

        def move(mine: int, theirs: int) -> int:
            if mine >= 0:
                my_shapes.append(words[mine])
                their_shapes.append(words[theirs])
            answer = choose(my_shapes, their_shapes)
            if isinstance(answer, str):
                answer = by_initial.get(answer.strip().lower(), answer)
            return shape_of(answer, words, self.wire.remark)

        return move

    def advice(self, error: BaseException) -> str:
        lacks = isinstance(error, AttributeError) and f"module '{MODULE}'" in str(error)
        return "; the adapter needs the bot to define that" if lacks else super().advice(error)

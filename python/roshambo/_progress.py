"""Shows the engine's progress, notes and warnings."""

from __future__ import annotations

import os
import sys
import time
import warnings
from typing import Any

from .errors import RoshamboWarning

# Work that ends sooner shows no bar.
DELAY = 0.5
PACKAGE = os.path.dirname(__file__)


class Observer:
    """Notes go to stderr. Progress shows only in a terminal or a notebook."""

    def __init__(self, quiet: bool, scratch: str | None = None) -> None:
        is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self.shows_bar = is_watched and not quiet
        self.scratch = scratch
        self.start = time.monotonic()
        self.bar: Any = None

    def progress(self, done: int, total: int, unit: str) -> None:
        if self.bar is not None and (total != self.bar.total or done < self.bar.n):
            self.close()
        if self.bar is not None:
            self.bar.update(done - self.bar.n)
        elif self.shows_bar and done < total and time.monotonic() > self.start + DELAY:
            with warnings.catch_warnings():
                # It warns that a notebook without ipywidgets gets a bar of text.
                warnings.simplefilter("ignore")
                from tqdm.auto import tqdm
            self.bar = tqdm(
                total=total, initial=done, unit=f" {unit}", unit_scale=True, leave=False
            )

    def status(self, text: str) -> None:
        """Shown only during long work, when there is a progress bar."""
        if self.bar is not None:
            self.say(text)

    def note(self, text: str) -> None:
        # Drop advice on resuming a run in a scratch folder, which is about to be removed.
        if not (self.scratch and self.scratch in text):
            self.say(f"note: {text}")

    def warning(self, text: str) -> None:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE):
            level, frame = level + 1, frame.f_back
        warnings.warn(text, RoshamboWarning, stacklevel=level)

    def printed(self, bot: str, line: str) -> None:
        self.say(f"[{bot}] " + "".join(it if it.isprintable() else ascii(it)[1:-1] for it in line))

    def say(self, text: str) -> None:
        (print if self.bar is None else self.bar.write)(text, file=sys.stderr)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
        self.bar = None

"""The host's side of the protocol in `dialect.rs`.

The runner sends two bytes at a time: the two shapes of a round, END, or NEW and the length of a
text that follows. The host answers in lines: a shape's number, or a word and a text. After
`illegal` it gets AGAIN or END, and after `dice` the next words of the bot's dice.

After BOTH the host plays both sides. It gets a NEW for each, the number of rounds, and for each
round the two shapes that noise forces, or END where it forces none.

After SEVERAL and their number it gets a NEW for each of that many matches. Every message then has
two bytes for each match, which are END once that is over, and the others answer in their order.
"""

import os
import sys

SEVERAL, AGAIN, BOTH, NEW, END = 251, 252, 253, 254, 255
DICE_WORDS = 256

# As `os.read`, whose result holds characters on Python 2, and not numbers.
read_bytes = os.read if sys.version_info[0] > 2 else lambda *given: bytearray(os.read(*given))


def as_bytes(text):
    # type: (str | bytes) -> bytes
    return text if isinstance(text, bytes) else text.encode("utf-8", "replace")


class Match:
    """What a bot is told at the start."""

    def __init__(self, text):
        # type: (str) -> None
        words = text.split(" ")
        self.seed, self.rounds, self.shapes, mine, theirs, cap, margin = map(int, words[:7])
        self.noise, self.end_chance, self.choice = float(words[7]), float(words[8]), words[9]
        self.first_to = (mine, theirs) if mine else None
        self.max_rounds, self.draw_margin, self.is_hidden = cap or None, margin, self.end_chance > 0
        #: Only after BOTH: the other side, and the forced shapes.
        self.both = None  # type: tuple[Match, bytes] | None
        #: Only after SEVERAL: the matches to play beside it.
        self.others = []  # type: list[Match]


class Wire:
    """Takes stdin and stdout away from the bot: it reads nothing, and prints to stderr."""

    def __init__(self):
        # type: () -> None
        self.incoming, self.outgoing = os.dup(0), os.dup(1)
        self.said = set()  # type: set[str]
        #: Answers that wait for those of the other matches.
        self.held = []  # type: list[bytes]
        if sys.platform == "win32":
            import msvcrt

            msvcrt.setmode(self.incoming, os.O_BINARY)
            msvcrt.setmode(self.outgoing, os.O_BINARY)
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)

    def next_match(self):
        # type: () -> Match
        """Waits for one. When the runner has gone, so does the host."""
        while True:
            word, length = bytearray(self.read(2))
            if word == NEW:
                return Match(str(self.read(length).decode("ascii")))
            if word == SEVERAL:
                first = self.next_match()
                first.others = [self.next_match() for _ in range(length - 1)]
                return first
            if word == BOTH:
                first, second = self.next_match(), self.next_match()
                high, low = bytearray(self.read(2))
                first.both = second, self.read(2 * (256 * high + low))
                return first

    def read(self, count):
        # type: (int) -> bytes
        data = b""
        while len(data) < count:
            more = os.read(self.incoming, count - len(data))
            if not more:
                os._exit(0)
            data += more
        return data

    def dice_words(self):
        # type: () -> tuple[int, ...]
        import struct

        self.say("dice", "")
        return struct.unpack("<" + "I" * DICE_WORDS, self.read(4 * DICE_WORDS))

    def say(self, word, text):
        # type: (str, str) -> None
        line = as_bytes(word + " " + " ".join(text.split())[:500] + "\n")
        os.write(self.outgoing, self.take_held() + line)

    def take_held(self):
        # type: () -> bytes
        answers = b"".join(self.held)
        del self.held[:]
        return answers

    def remark(self, text):
        # type: (str) -> None
        """Reports something that the bot's platform, such as Kaggle, would not accept."""
        self.say_once("remark", text)

    def note(self, text):
        # type: (str) -> None
        """Reports something that the user should know."""
        self.say_once("note", text)

    def say_once(self, word, text):
        # type: (str, str) -> None
        if text not in self.said:
            self.said.add(text)
            self.say(word, text)

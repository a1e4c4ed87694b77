"""Respells Python 2's syntax so that Python 3 can parse it, with every line in its place."""

from __future__ import annotations

import re
from collections.abc import Iterator

TOKEN = re.compile(
    r"""(?P<gap>(?:[ \t\f]|\\\n)*)
    (?: (?P<comment>\#.*)
      | (?P<string>(?i:[ubrf]{0,2})
          (?: '''(?:\\[\s\S]|[^\\])*?''' | \"\"\"(?:\\[\s\S]|[^\\])*?\"\"\"
            | '(?:\\[\s\S]|[^\\'\n])*' | "(?:\\[\s\S]|[^\\"\n])*" ))
      | (?P<number>(?:0[xXbBoO][\da-fA-F_]+|(?:\d[\d_]*\.?[\d_]*|\.\d+)(?:[eE][-+]?\d+)?)[lLjJ]?)
      | \w+ | <> | >> | [\s\S] )""",
    re.VERBOSE,
)
CLOSERS = {"(": ")", "[": "]", "{": "}", "`": "`"}
RENAMED = {"<>": "!=", "async": "async_", "await": "await_"}


class Node:
    """A token with the space before it, or an opening bracket with all up to its end."""

    def __init__(self, gap: str, text: str) -> None:
        self.gap, self.text = gap, text
        self.inside: list[Node] = []
        #: What goes straight after it: for a bracket, the closing one.
        self.after = ""

    def __str__(self) -> str:
        return self.gap + self.text + "".join(map(str, self.inside)) + self.after


def respell(source: str) -> tuple[str, dict[str, str]]:
    """Also gives each tuple parameter, by the name that has taken its place."""
    nodes = parse(source + "\n")
    patterns: dict[str, str] = {}
    respell_nested(nodes, "", patterns)
    for statement in statements(nodes):
        respell_statement(statement)
    return "".join(map(str, nodes)), patterns


def parse(source: str) -> list[Node]:
    top = Node("", "")
    open_ones, gap = [top], ""
    for token in TOKEN.finditer(source):
        text, current = token[0][len(token["gap"]) :], open_ones[-1]
        starts_line = current is top and (not top.inside or top.inside[-1].text == "\n")
        gap += token["gap"].expandtabs(8) if starts_line else token["gap"]
        if token["comment"] or (text == "\n" and current is not top):
            gap += text
            continue
        if text == CLOSERS.get(current.text):
            current.after = gap + text.replace("`", "))")
            current.text = current.text.replace("`", " repr((")
            open_ones.pop()
        else:
            current.inside.append(Node(gap, respell_token(token, text)))
            if text in CLOSERS:
                open_ones.append(current.inside[-1])
        gap = ""
    return top.inside


def respell_token(token: re.Match[str], text: str) -> str:
    if token["number"]:
        text = text.rstrip("lL")
        return "0o" + text if re.fullmatch(r"0\d+", text) else text
    if token["string"] and text[0] in "'\"":
        # These begin an escape only in a string that is marked as Unicode.
        return re.sub(r"\\[\s\S]", lambda it: "\\" * (it[0][1] in "NuU") + it[0], text)
    if token["string"]:
        return re.sub(r"(?i)^ur", "r", text)
    return RENAMED.get(text, text)


def find(nodes: list[Node], start: int, *texts: str) -> int:
    return next((at for at in range(start, len(nodes)) if nodes[at].text in texts), len(nodes))


def respell_nested(nodes: list[Node], bracket: str, patterns: dict[str, str]) -> None:
    for at, node in enumerate(nodes):
        if node.text == "lambda":
            name_tuples(nodes[at + 1 : find(nodes, at, ":")], patterns)
        elif node.text == "def" and at + 2 < len(nodes):
            name_tuples(nodes[at + 2].inside, patterns)
        elif node.text == "for" and bracket == "[":
            # As in `[x for x in 1, 2, 3]`.
            start = find(nodes, at, "in")
            end = find(nodes, start, "for", "if")
            if find(nodes, start, ",") < end:
                nodes[start].after += " ("
                nodes[end - 1].after += ")"
        respell_nested(node.inside, node.text, patterns)


def name_tuples(parameters: list[Node], patterns: dict[str, str]) -> None:
    for at, node in enumerate(parameters):
        if node.text == "(" and (at == 0 or parameters[at - 1].text == ","):
            name, pattern = f"_tuple_{len(patterns)}", str(node)[len(node.gap) :]
            patterns[name] = pattern
            node.text, node.inside, node.after = f" {name}", [], "\\\n" * pattern.count("\n")


def statements(nodes: list[Node]) -> Iterator[list[Node]]:
    """Those that Python 2 spells differently, wherever on a line they start."""
    for at, node in enumerate(nodes):
        is_first = at == 0 or nodes[at - 1].text in ("\n", ";", ":")
        if is_first and node.text in ("print", "exec", "raise"):
            yield nodes[at : find(nodes, at, "\n", ";")]
        elif is_first and node.text == "except":
            yield nodes[at : find(nodes, at, ":")]


def respell_statement(nodes: list[Node]) -> None:
    keyword, comma = nodes[0], find(nodes, 0, ",")
    if keyword.text == "except":
        if comma < len(nodes):
            nodes[comma].text = " as "
    elif keyword.text == "raise":
        if comma < len(nodes):
            nodes[comma].text = "("
            nodes[-1].after += ")"
    elif [node.text for node in nodes[1:]] != ["("]:
        if keyword.text == "exec" and (at := find(nodes, 0, "in")) < len(nodes):
            nodes[at].text = ","
        elif len(nodes) > 1 and nodes[1].text == ">>":
            keyword.text, nodes[1].text = "__print_to__", ""
        keyword.after += "("
        nodes[-1].after += " end=' ')" if nodes[-1].text == "," else ")"

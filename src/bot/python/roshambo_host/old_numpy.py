"""Emulates two behaviours of numpy 1 by rewriting the bot's code, as numpy cannot be patched."""

from __future__ import annotations

import ast
import builtins
import operator
import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Mod: "mod"}


def loosened(tree: ast.Module) -> ast.Module:
    vars(builtins).update(__scalar__=scalar, __unbounded__=unbounded)
    Loosen().visit(tree)
    return tree


def scalar(value: Any) -> Any:
    """In numpy 1, `int` and `float` took an array of one element, whatever its shape."""
    is_array = type(value) is sys.modules["numpy"].ndarray
    return value.item() if is_array and value.size == 1 else value


def unbounded(name: str, left: Any, right: Any) -> Any:
    """In numpy 1, arithmetic with an integer too large for numpy fell back to Python's integers."""
    operation = getattr(operator, name)
    try:
        return operation(left, right)
    except OverflowError:
        if not any(hasattr(it, "astype") for it in (left, right)):
            raise
    return operation(*(it.astype(object) if hasattr(it, "astype") else it for it in (left, right)))


def call(place: ast.expr, name: str, *arguments: ast.expr) -> ast.Call:
    function = ast.copy_location(ast.Name(name, ast.Load()), place)
    return ast.copy_location(ast.Call(function, list(arguments), []), place)


def may_be_huge(node: ast.expr) -> bool:
    """A power or a shift by an amount that is not fixed."""
    is_power = isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Pow, ast.LShift))
    return is_power and not isinstance(getattr(node, "right", None), ast.Constant)


class Loosen(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        converts = getattr(node.func, "id", "") in ("int", "float") and len(node.args) == 1
        if converts and not isinstance(node.args[0], (ast.Constant, ast.Starred)):
            node.args = [call(node, "__scalar__", node.args[0])]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = OPERATORS.get(type(node.op))
        if name and (may_be_huge(node.left) or may_be_huge(node.right)):
            word = ast.copy_location(ast.Constant(name), node)
            return call(node, "__unbounded__", word, node.left, node.right)
        return node

    def visit_List(self, node: ast.List) -> ast.AST:
        """A table of weights is long, and has nothing to change."""
        is_table = len(node.elts) > 100 and isinstance(node.elts[0], (ast.Constant, ast.UnaryOp))
        return node if is_table else self.generic_visit(node)

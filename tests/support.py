"""What tests in every folder share."""

import os
import shutil
from pathlib import Path

import pytest

import bowshot

ROOT = Path(__file__).parents[1]


def require_tool(*names):
    """The first of these programs on PATH. Without one the test skips, but never in CI."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or _lacking(names[0])


def require_node_package(name):
    require_tool("node")
    folder = ROOT / "node_modules" / name
    return folder if folder.is_dir() else _lacking(f"the npm package {name}")


def _lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def ask(question_id, **fields):
    """The reply to a question that must be ruled on."""
    reply = bowshot.ask({"ask": question_id, **fields})
    assert "error" not in reply, reply["error"]
    return reply


def refusal(question_id, **fields):
    """The error for a question that must be refused."""
    reply = bowshot.ask({"ask": question_id, **fields})
    assert "error" in reply, reply["summary"]
    return reply["error"]


def matches(expected, actual):
    """An expected object names only the keys that matter."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            key in actual and matches(value, actual[key]) for key, value in expected.items()
        )
    if isinstance(expected, list):
        same_length = isinstance(actual, list) and len(expected) == len(actual)
        return same_length and all(map(matches, expected, actual))
    if type(expected) in (int, float) and type(actual) in (int, float):
        return actual == pytest.approx(expected)
    return type(expected) is type(actual) and expected == actual

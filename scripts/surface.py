"""Lists the public surface, one promise a line. Run it to add new ones to tests/surface.txt."""

import inspect
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click
from pydantic import BaseModel

import bowshot
from bowshot.cli.main import root
from bowshot.core.messages import catalogue
from bowshot.service.listing import GAMES, QUESTIONS
from bowshot.service.reply_model import Refusal
from bowshot.web.openapi import document

SNAPSHOT = Path(__file__).parents[1] / "tests" / "surface.txt"
PACKAGE = Path(bowshot.__file__).parent


def surface() -> set[str]:
    return {
        *library(bowshot, "bowshot"),
        *commands(root("en"), "bowshot"),
        *questions(),
        *routes(),
        *error_codes(),
        *(line for game in GAMES.values() for line in options(game.built_in_rules, game.id)),
    }


def library(module: object, path: str) -> Iterator[str]:
    for name in vars(module)["__all__"]:
        value = getattr(module, name)
        yield f"library {path}.{name}"
        if inspect.ismodule(value):
            yield from library(value, f"{path}.{name}")
        elif inspect.isfunction(value):
            yield from (f"library {path}.{name}({p})" for p in inspect.signature(value).parameters)


def commands(command: click.Command, path: str) -> Iterator[str]:
    yield f"command {path}"
    yield from (
        f"command {path} {flag}" for p in command.params for flag in p.opts + p.secondary_opts
    )
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name) or command, f"{path} {name}")


def questions() -> Iterator[str]:
    for entry in QUESTIONS.values():
        yield from fields(entry.question, f"question {entry.id}")
        yield from fields(entry.answer, f"answer {entry.id}")
    yield from fields(bowshot.Reply, "reply ")
    yield from fields(Refusal, "reply ")


def fields(model: type[BaseModel], path: str) -> Iterator[str]:
    schema = model.model_json_schema(mode="validation" if path[0] == "q" else "serialization")
    return within(schema, schema.get("$defs", {}), path)


def within(schema: Any, named: Mapping[str, Any], path: str) -> Iterator[str]:
    if isinstance(schema, list):
        for part in schema:
            yield from within(part, named, path)
    if not isinstance(schema, dict):
        return
    if name := schema.get("$ref", "").rpartition("/")[2]:
        # Scenes and states recur in many questions, and are listed once.
        inner = f"format {name.lower()}" if name in ("Scene", "State") else path
        yield from within(named[name], named, inner)
    yield from (f"{path} = {c}" for c in schema.get("enum", [schema.get("const")]) if c is not None)
    for field, part in schema.get("properties", {}).items():
        yield f"{path}.{field}"
        yield from within(part, named, f"{path}.{field}")
    for key in ("anyOf", "oneOf", "items", "additionalProperties"):
        yield from within(schema.get(key), named, path)


def routes() -> Iterator[str]:
    for path, methods in document()["paths"].items():
        yield from (f"route {method.upper()} {path}" for method in methods)


def error_codes() -> Iterator[str]:
    for path in PACKAGE.rglob("*.py"):
        raised = r'(?:InputError|unknown)\(\s*"[\w.]+\.(\w+)"'
        yield from (
            f"error {code}" for code in re.findall(raised, path.read_text(encoding="utf-8"))
        )
    for path in PACKAGE.glob("**/locales/en/error.toml"):
        yield from (f"error {code}" for code in catalogue(path.parents[2].name, "error", "en"))


def options(table: Mapping[str, Any], path: str) -> Iterator[str]:
    for key, value in table.items():
        yield f"rule {path}.{key}"
        if isinstance(value, dict):
            yield from options(value, f"{path}.{key}")


def promised() -> set[str]:
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    lines = sorted(promised() | surface())
    SNAPSHOT.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")

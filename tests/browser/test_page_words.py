"""The page's catalogues, and what its source may not do. These need no browser."""

import json
import re

import pytest
from support import ROOT

STATIC = ROOT / "src" / "bowshot" / "web" / "static"
LOCALES = STATIC / "locales"
TOPICS = sorted({path.stem for path in LOCALES.glob("*/*.json")})
SCRIPTS = {path: path.read_text(encoding="utf-8") for path in STATIC.glob("js/**/*.js")}


def catalogue(lang, topic):
    return json.loads((LOCALES / lang / f"{topic}.json").read_text(encoding="utf-8"))


def placeholders(message):
    text = message["other"] if isinstance(message, dict) else message
    # A language without plurals may say the count where English has a word for it.
    return set(re.findall(r"\{(\w+)\}", text)) | ({"count"} if isinstance(message, dict) else set())


@pytest.mark.parametrize("lang", ["ja", "fr"])
@pytest.mark.parametrize("topic", TOPICS)
def test_each_language_has_the_same_keys_and_placeholders(lang, topic):
    english, translated = catalogue("en", topic), catalogue(lang, topic)
    assert translated.keys() == english.keys()
    for key, message in english.items():
        counted = {"count"} if isinstance(message, dict) else set()
        assert placeholders(translated[key]) | counted == placeholders(message), key


def test_every_message_that_the_scripts_name_exists():
    known = {f"{topic}.{key}" for topic in TOPICS for key in catalogue("en", topic)}
    named = {key for source in SCRIPTS.values() for key in re.findall(r'\bt\("([^"]+)"', source)}
    assert len(named) > 100
    assert named - known == set()


def test_no_script_turns_text_into_markup():
    unsafe = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(")
    assert [path.name for path, source in SCRIPTS.items() if unsafe.search(source)] == []

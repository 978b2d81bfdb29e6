import json

import pytest
from support import ROOT, matches

import bowshot
from bowshot.core.messages import LANGUAGES
from bowshot.service.ask import rule_on
from bowshot.service.reply import reply
from bowshot.service.reply_model import typed_reply

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((ROOT / "tests" / "cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


@pytest.mark.parametrize("case", CASES)
def test_worked_case(case):
    part = next(key for key in ("error", "outcome", "answer") if key in case)
    got = bowshot.ask(case["question"])
    assert matches(case[part], got.get(part)), got.get(part, got)
    if part == "error":
        return
    ruled = rule_on(case["question"])
    assert typed_reply(ruled).to_dict() == json.loads(json.dumps(reply(ruled)))
    summaries = {reply(ruled, lang)["summary"] for lang in LANGUAGES}
    assert len(summaries) == len(LANGUAGES)

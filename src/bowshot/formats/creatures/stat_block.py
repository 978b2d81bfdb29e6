"""A D&D 4e stat block pasted from a book or a web page, in English, Japanese or French."""

import re

from bowshot.core.errors import InputError
from bowshot.core.messages import say
from bowshot.core.reading import LONGEST_TEXT, Reading, tidy
from bowshot.formats.creatures.monster import Monster, monster, untrained
from bowshot.games.dnd4e.speed_line import read_speed

LONGEST_BLOCK = 50_000

_FLAGS = re.IGNORECASE | re.MULTILINE
_SPEED = r"(?:speed|vd|vitesse(?: de d[ée]placement)?|移動速度)(?![a-z])"
_GOES_ON = (
    r"(?:(?<=[,、;])\n|\n(?=\(|(?:flight|limit|fly|swim|climb|burrow|teleport) [0-9]|overland))"
)
_SPEED_LINE = rf"({_SPEED}[ :,]*\n?(?:[0-9]|fly|swim|vol|nage|飛行|水泳).*(?:{_GOES_ON}.*)*)"
_SPEED_FIRST = re.compile(rf"^{_SPEED_LINE}", _FLAGS)
_SPEED_ANYWHERE = re.compile(rf"(?<![a-z]){_SPEED_LINE}", _FLAGS)
# What is printed beside the speed, or follows it when a paste has lost its line ends.
_AFTER_SPEED = re.compile(
    r"(?<![a-z])(?:all-around vision|blind(?:sight)?|darkvision|low-light|tremorsense|truesight"
    r"|action points?|saving throws|immune|resist|vulnerable|traits|standard actions|skills"
    r"|alignment|initiative|perception|vision (?:dans le noir|nocturne|aveugle)|points? d'action"
    r"|jets de sauvegarde|compétences|str [0-9])(?![a-z])"
    r"|暗視|夜目|振動感知|[擬疑]似視覚|アクション|技能",
    _FLAGS,
)
_LEVEL = re.compile(
    r"(?:\blevel|\bniveau|\bniv\.|レベル) ?([0-9]{1,2})|([0-9]{1,2}) ?レベル", _FLAGS
)
_FRENCH_ROLE = re.compile(
    r" (?:artilleur|brute|chasseur|contr[ôo]leur|franc-tireur|soldat|sbire)\b.*", _FLAGS
)
_SIZE = r"tiny|small|medium|large|huge|gargantuan"
_ORIGIN = r"aberrant|elemental|fey|immortal|natural|shadow"
_SIZE_LINE = re.compile(
    rf"\b({_SIZE}) (?:{_ORIGIN})\b|\btaille :? ?(TP|TG|Gig|[PMG]|(?:très )?(?:petite|grande)"
    r"|moyenne|gigantesque)\b|(超小型|超大型|小型|中型|大型|巨大)[・ の]",
    _FLAGS,
)
_SIZE_ALONE = re.compile(rf"^(?:size:? )?({_SIZE})\b", _FLAGS)
_SKILLS = {
    "athletics": ("athletics|athl[ée]tisme|運動", "str(?:ength)?|for(?:ce)?|筋力?"),
    "acrobatics": ("acrobatics|acrobaties?|軽業", "dex(?:terity|térité)?|敏(?:捷力)?"),
}
_SKILL_LIST = re.compile(r"(?:\bskills|\bcomp[ée]tences|技能).*(?:(?<=[,、])\n.*)*", _FLAGS)


def has_speed_line(text: str) -> bool:
    return bool(_SPEED_ANYWHERE.search(_tidied(text)))


def looks_like_stat_block(text: str) -> bool:
    """Other games print a speed too, so it takes a level or a size as well."""
    block = _tidied(text)
    return bool(
        _SPEED_ANYWHERE.search(block) and (_LEVEL.search(block) or _SIZE_LINE.search(block))
    )


def read_stat_block(text: str, reading: Reading) -> Monster:
    if len(text) > LONGEST_BLOCK:
        raise InputError("core.error.text_too_long", most=LONGEST_BLOCK)
    block = _tidied(text)
    if len(_SPEED_FIRST.findall(block)) > 1:
        raise InputError("formats.creature.several_creatures")
    line = _SPEED_FIRST.search(block) or _SPEED_ANYWHERE.search(block)
    if line is None:
        raise InputError("formats.creature.no_speed")
    speed = read_speed(_AFTER_SPEED.split(line[1], maxsplit=1)[0][:LONGEST_TEXT])
    heading = block[: line.start()]
    size = _SIZE_LINE.search(heading) or _SIZE_ALONE.search(heading.partition("\n")[2])
    athletics, _ = _skill(block, "athletics", reading)
    acrobatics, trained = _skill(block, "acrobatics", reading)
    return monster(
        _name(heading),
        size[size.lastindex or 0] if size else None,
        speed,
        reading,
        athletics=athletics,
        acrobatics=acrobatics,
        acrobatics_trained=trained,
    )


def _tidied(text: str) -> str:
    """Without blank lines, or the marks that a terminal or Markdown adds."""
    lines = re.sub(r"\x1b\[[0-9;]*m|[*_|#>【】〈〉]", " ", text[:LONGEST_BLOCK]).splitlines()
    tidied = (" ".join(tidy(word[:LONGEST_TEXT]) for word in line.split()) for line in lines)
    return "\n".join(filter(None, tidied))


def _name(heading: str) -> str:
    """What stands before the level or the size: on its line, or else on the line above."""
    marks = [found.start() for mark in (_LEVEL, _SIZE_LINE) if (found := mark.search(heading))]
    if not marks:
        return heading.partition("\n")[0]
    before = heading[: min(marks)].split("\n")
    if not _LEVEL.match(heading, min(marks)):
        before = before[:-1] or before  # The start of the size's line is not the name.
    names = [_FRENCH_ROLE.sub("", f" {line}").strip(" ,:-") for line in before[-2:]]
    return names[-1] or names[0]


def _skill(block: str, skill: str, reading: Reading) -> tuple[int | None, bool]:
    """The modifier, and whether it is trained: only trained skills are listed."""
    names, ability = _SKILLS[skill]
    for skills in _SKILL_LIST.findall(block):
        if found := re.search(
            rf"(?:{names}) ?:? ?([+-] ?[0-9]{{1,3}})( ?\([^)]*\))?", skills, _FLAGS
        ):
            if found[2]:
                reading.warnings.append(say("formats.creature.skill_note", text=found[0][:80]))
            return int(found[1].replace(" ", "")), True
    # The bracket after a score holds its check, with half the level in it.
    score = rf"(?<![a-z])(?:{ability}) ?:? ?([0-9]{{1,2}})\b"
    if found := re.search(rf"{score} ?\(([+-]?[0-9]{{1,2}})\)", block, _FLAGS):
        return int(found[2]), False
    found, level = re.search(rf"{score}(?! [a-z]{{4}})", block, _FLAGS), _LEVEL.search(block)
    return untrained(int(found[1]), int(level[1] or level[2])) if found and level else None, False

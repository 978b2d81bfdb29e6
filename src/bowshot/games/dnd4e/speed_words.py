"""The words of a speed line in English, Japanese and French, as patterns on tidied text."""

import re

_MODES = {
    "overland": r"overland(?: fl(?:ight|ying|y))?|(?:野外|長距離)飛行"
    r"|vol (?:de |sur )?longue (?:distance|dur[ée]e)"
    r"|vol de (?:voyage|croisi[èe]re)|vol au long cours",
    "fly": r"fl(?:ight|ying|y)|飛行|vol",
    "swim": r"swim(?:ming)?|水泳|nage",
    "climb": r"climb(?:ing)?|登攀|登はん|escalade",
    "burrow": r"burrow(?:ing)?|穴掘り?|creusement|fouissement|fouissage",
    "teleport": r"teleport(?:ation)?|瞬間移動|テレポート|t[ée]l[ée]portation",
    "ground": r"ground|land|walk(?:ing)?|地上|歩行|(?:au )?sol|marche",
}
_WALK = r"(?:d[ée]placement|marche|pas|foul[ée]e) (?:(?:en|sur|dans|des|du|de) )?(?:l[ae]s? )?"
_TRAITS = {
    "hover": r"hover(?:ing|s)?|ホバリング|ホヴァリング|(?:vol )?stationnaire",
    "clumsy": r"clumsy(?: fl(?:ight|ying))?|劣悪|不器用|ぎこちない|(?:vol )?mal(?:adroit|habile)",
    "forest": rf"forest[ -]?walk|森渡り|{_WALK}(?:for[êe]ts?|foresti(?:er|[èe]re)|sylvestre)",
    "swamp": rf"swamp[ -]?walk|沼渡り|{_WALK}(?:marais|mar[ée]cages?)",
    "ice": rf"ice[ -]?walk|氷渡り|{_WALK}glaces?",
    "earth": rf"earth[ -]?walk|(?:大?地|土)渡り|{_WALK}(?:terre|roches?|rocaille)",
}
_LIMIT = (
    r"altitude limit|max(?:imum|\.)? altitude|高度限界|高度制限|最大高度"
    r"|limite d'altitude|altitude (?:limite|limit[ée]e [àa]|max(?:imale|imum|\.)?)|plafond"
)
_LABEL = r"speeds?|spd|vitesse(?: de d[ée]placement)?|vd|(?:移動)?速度"
_END_OF_WORD = r"(?![a-zà-ÿ])"
_GAP = r" ?[:=]? ?"
# A fraction, a sign or another unit is matched too, so that it is refused and not half read.
_FIGURE = (
    r"(?P<figure>-?[0-9]+(?:[.,/d][0-9]+)?)"
    rf"(?: ?(?:(?:squares?|sq\.?|cases?){_END_OF_WORD}|マス))?"
    rf"(?P<unit> ?(?:(?:ft|feet|foot|m|m[eè]t(?:re|er)s?|pieds?|km|mph|yd|yards?){_END_OF_WORD}"
    r"|'|フィート|メートル))?"
)


def _named(words: dict[str, str]) -> str:
    return "|".join(f"(?P<{name}>{pattern})" for name, pattern in words.items())


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


LABEL = _pattern(rf"(?:{_LABEL}){_END_OF_WORD}{_GAP}")
MODE = _pattern(rf"(?:vitesse (?:de |d'|en )?)?(?:{_named(_MODES)}){_END_OF_WORD}")
FIGURE = _pattern(rf"(?: ?(?:{_LABEL}))?{_GAP}{_FIGURE}")
TRAIT = _pattern(rf"(?:{_named(_TRAITS)}){_END_OF_WORD}")
LIMIT = _pattern(rf"(?:{_LIMIT}){_GAP}{_FIGURE}")
SEPARATOR = _pattern(r"(?:[,;、。・/|]|\.(?![0-9])|(?:and|et) | )+")
SEE_ALSO = _pattern(r"(?:see also|voir (?:aussi|[ée]galement))\b[^;]*")
CONDITION = _pattern(
    r"(?:while|when|if|in|only|during|si|s'|quand|lorsqu|sous)\b|.*(?:時|間|場合)は?$"
)
# Traits that say by themselves which speed they belong to.
SELF_EVIDENT = _pattern(
    r"spider climb|tunn?ell?ing|phasing|蜘蛛歩き|トンネル掘り|位相移動"
    r"|pattes d'araign[ée]e|tunnels?|d[ée]phasage"
)

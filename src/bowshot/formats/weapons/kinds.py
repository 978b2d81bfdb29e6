"""The kind of weapon that a type, a name or a fire mode speaks of."""

import re
import unicodedata
from functools import lru_cache

from bowshot.core.errors import InputError, excerpt
from bowshot.core.names import choose
from bowshot.games.rifts.rulebook import WEAPON_NAMES
from bowshot.games.rifts.stated_damage import DamageUnit

# Some howitzers have extended range and some have not, so the user must say.
_HOWITZER = "howitzer|obusier|榴弾砲"
# By rank: a plasma missile is a missile, and a laser cannon is a laser.
_WORDS: tuple[dict[str, str], ...] = (
    {"torpedo": "torpedo|torpille|魚雷", "missile": "missile|ミサイル"},
    {"blue_green_laser": "blue.?green|bleus?.?vert|青緑|ブルーグリーン"},
    {
        "railgun": r"rail.?gun|boom.?gun|à rails?\b|électromagn|レールガン|電磁",
        "laser": "laser|レーザ",
        "plasma": "plasma|プラズマ",
        "particle": "particle|particule|粒子",
        "ion": r"\bion(?:s|ic|iques?)?\b|(?<!ラ)イオン",
        "artillery": f"artiller|mortar|mortier|rocket|roquette|迫撃砲|{_HOWITZER}",
        "cannon": f"grenade.?launcher|lance.?grenade|グレネード|{_HOWITZER}",
        "modern": r"machine.?gun|mitraill|機関銃|[0-9] ?mm round",
    },
)
_FIREARM = re.compile(r"rifle|pistol|shotgun|revolver|fusil|carabine|ライフル|銃")
_ONLY_A_CANNON = re.compile(r"cann?on|キャノン|機関砲")


def kinds_named_in(text: str) -> list[str]:
    words = unicodedata.normalize("NFKC", text).casefold()
    ranks = ([kind for kind, known in rank.items() if re.search(known, words)] for rank in _WORDS)
    return next(filter(None, ranks), [])


def guess_kind(text: str, damage_unit: DamageUnit | None) -> str | None:
    named = kinds_named_in(text)
    if len(named) > 1:
        raise InputError("formats.weapons.several_kinds", "type", text=excerpt(text), choices=named)
    if not named and damage_unit == "S.D.C." and _FIREARM.search(text.casefold()):
        return "modern"
    if not named:
        return "cannon" if _ONLY_A_CANNON.search(text.casefold()) else None
    # No present-day weapon does Mega-Damage.
    return "cannon" if named == ["modern"] and damage_unit == "M.D." else named[0]


@lru_cache(maxsize=256)
def exact_kind(text: str, kinds: tuple[str, ...]) -> str | InputError:
    """The error is kept too: it holds the nearest name, which is slow to find."""
    try:
        return choose(text, kinds, WEAPON_NAMES, "type")
    except InputError as error:
        return error.with_traceback(None)

"""Palladium Rifts: extended range."""

from bowshot.core.listing import Entry, Game

_RAILGUN = {"weapon": "railgun", "range": "4000 ft"}
_LASER = {"weapon": "laser", "range": "2000 ft", "damage": "1D4x10 M.D."}
_PARTY = [{"name": "Kira", **_RAILGUN, "burst": True}, {"name": "Moss", **_LASER}]

GAME = Game(
    "rifts",
    (
        Entry(
            "rifts.shot",
            "shot:shot",
            (
                _RAILGUN | {"distance": "16000 ft"},
                _LASER | {"distance": "500 m", "environment": "water"},
                _RAILGUN | {"distance": "1 mile", "weapon_bonus": 1, "bonus": 3, "burst": True},
            ),
        ),
        Entry(
            "rifts.volley",
            "volley:volley",
            ({"distance": "3000 ft", "environment": "water", "shots": _PARTY},),
        ),
        Entry(
            "rifts.range-card",
            "range_card:range_card",
            (_RAILGUN | {"weapon_bonus": 1}, _LASER | {"name": "Pulse rifle"}),
            card=True,
        ),
    ),
)

"""Palladium Rifts: extended range."""

from bowshot.core.listing import Entry, Game

_RAILGUN = {"weapon": "railgun", "range": "4000 ft"}

GAME = Game(
    "rifts",
    (
        Entry("rifts.shot", "shot:shot", (_RAILGUN | {"distance": "16000 ft"},)),
        Entry("rifts.volley", "volley:volley", ({"distance": "1 mile", "shots": [_RAILGUN]},)),
        Entry("rifts.range-card", "range_card:range_card", (_RAILGUN,)),
    ),
)

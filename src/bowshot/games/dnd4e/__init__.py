"""D&D 4th edition: falls, speeds, journeys, and a battlefield in three dimensions."""

from bowshot.core.listing import Entry, Game

_DRAGON = "8, fly 10 (hover), overland flight 15"
_GATEHOUSE = {"scene": "gatehouse"}

GAME = Game(
    "dnd4e",
    (
        Entry(
            "dnd4e.fall",
            "fall:fall",
            (
                {"height": "40 ft", "surface": "water", "water_depth": "100 ft"},
                {"height": "12 squares", "flying": True, "speed": "6, fly 8", "roll": True},
            ),
        ),
        Entry("dnd4e.speed", "speed:speed", ({"speed": _DRAGON},)),
        Entry(
            "dnd4e.travel",
            "travel:travel",
            (
                {"speed": _DRAGON, "distance": "150 miles"},
                {"speed": ["6", "5"], "terrain": "rough", "distance": "40 km"},
            ),
        ),
        Entry(
            "dnd4e.reach",
            "movement.reach:reach",
            (_GATEHOUSE | {"who": "dragon", "mode": "fly"},),
            heavy=True,
            picture=True,
        ),
        Entry(
            "dnd4e.attack",
            "sight.attack:attack",
            (_GATEHOUSE | {"attacker": "ranger", "target": "archer"},),
            heavy=True,
            picture=True,
        ),
        Entry(
            "dnd4e.area",
            "sight.area:area",
            (_GATEHOUSE | {"attacker": "dragon", "shape": "close_burst", "size": 3},),
            heavy=True,
            picture=True,
        ),
        Entry(
            "dnd4e.cover-map",
            "sight.cover_map:cover_map",
            (_GATEHOUSE | {"attacker": "archer"},),
            heavy=True,
            picture=True,
        ),
        Entry(
            "dnd4e.play",
            "turns.play:play",
            (_GATEHOUSE | {"actions": [{"do": "condition", "who": "harpy", "add": "prone"}]},),
            heavy=True,
        ),
    ),
)

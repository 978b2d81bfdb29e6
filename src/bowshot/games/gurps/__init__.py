"""GURPS 4th edition: throwing."""

from bowshot.core.listing import Entry, Game

GAME = Game(
    "gurps",
    (
        Entry("gurps.throw", "throw:throw", ({"st": 12, "weight": "60 kg", "distance": "2 m"},)),
        Entry("gurps.throw-weapon", "throw_weapon:throw_weapon", ({"st": 12, "weapon": "spear"},)),
        Entry("gurps.throw-card", "throw_card:throw_card", ({"st": 12, "distance": "5 m"},)),
    ),
)

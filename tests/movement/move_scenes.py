"""Scenes for the tests of movement: small ones written by hand, and seeded random ones."""

from support import ask

import bowshot

FLIER = "6, fly 8"
DRAGON = "8, fly 10 (hover), overland flight 15"
START = {"do": "start_turn", "who": "a"}
END = {"do": "end_turn"}


def box(start, end=None, **more):
    return {"from": list(start), "to": list(end or start), **more}


def a(*at, **more):
    return {"id": "a", "at": list(at), **more}


def b(*at, **more):
    return {"id": "b", "at": list(at), **more}


def flier(*at, speed=FLIER, **more):
    return a(*at, speed=speed, flying=True, **more)


def scene(*creatures, size=(12, 12), **parts):
    return {"size": list(size), "creatures": list(creatures), **parts}


def strip(kind, west, east, lowest=0, highest=0):
    """Terrain across the whole map, from north to south."""
    return box([west, 0, lowest], [east, 11, highest], kind=kind)


def wall(x, **more):
    return box([x, 0], [x, 12], **more)


def reach(written, *to, **fields):
    return ask("dnd4e.reach", scene=written, who="a", to=list(to) or None, **fields)["answer"]


def cost(written, *to, **fields):
    """What it costs to get there, or the reason why not."""
    answer = reach(written, *to, **fields)
    return answer["cost"] if answer["reachable"] else answer["reason"]


def move(*to, **fields):
    return {"do": "move", "to": list(to), **fields}


def act(kind, **fields):
    return {"do": "act", "cost": kind, **fields}


def gains(condition, **fields):
    return {"do": "condition", "who": "a", "add": condition, **fields}


def loses(condition):
    return {"do": "condition", "who": "a", "remove": condition}


class Played:
    """A reply of `dnd4e.play`, with what the tests most often look at."""

    def __init__(self, written, *actions, **fields):
        self.reply = ask("dnd4e.play", scene=written, actions=list(actions), **{"seed": 1} | fields)
        self.answer = answer = self.reply["answer"]
        self.a = answer["creatures"].get("a")
        self.at = self.a and tuple(self.a["at"])
        self.refused = {each["action"]: each["reason"] for each in answer["refusals"]}
        self.falls = [(fall["height_ft"], fall["dice"]) for fall in answer["falls"]]
        self.causes = [crash["cause"] for crash in answer["crashes"]]


def random_scene(rng, others=3, size=(7, 6)):
    """Crowded, with walls on a grid as coarse as 1 square, so that steps often graze them."""
    while True:
        written = _random_map(rng, *size)
        written["creatures"] = []
        for name in "abcdefgh"[: 1 + others]:
            for _ in range(20):
                trial = written | {"creatures": [_random_creature(rng, name, *size)]}
                if "error" not in bowshot.ask({"ask": "dnd4e.play", "scene": trial, "actions": []}):
                    written["creatures"] += trial["creatures"]
                    break
        if len(written["creatures"]) > others:
            return written


def _random_map(rng, width, depth):
    step = rng.choice([1, 1, 0.5, 0.25, 1 / 256])

    def along(length):
        return rng.randint(0, int(length / step)) * step

    def a_wall():
        start, end = ([along(width), along(depth)] for _ in range(2))
        if rng.random() < 0.6:
            axis = rng.randrange(2)
            end[axis] = start[axis]
        bottom = rng.choice([0, 0, 0, -1, along(2)])
        top = rng.choice(
            [None, bottom + 0.25, bottom + 0.5, bottom + 0.75, bottom + step + along(2)]
        )
        kind = rng.choice(["wall"] * 3 + ["window", "door"])
        return box(start, end, bottom=bottom, top=top, kind=kind, open=rng.random() < 0.5)

    def squares(lowest, highest, most=2, **more):
        start = [rng.randrange(width), rng.randrange(depth), rng.randint(lowest, highest)]
        return box(start, [side + rng.randint(0, most) for side in start], **more)

    def a_floor():
        part = squares(0, 2, 3)
        return box(part["from"][:2], part["to"][:2], z=part["from"][2])

    def terrain():
        kind = rng.choice(
            ["mud", "ice", "wind", "dense_foliage", "stairs", "water", "water", "pit"]
        )
        return squares(*{"water": (-3, -1), "pit": (-2, -1)}.get(kind, (0, 0)), most=3, kind=kind)

    def several(most, make):
        return [make() for _ in range(rng.randint(0, most))]

    return {
        "size": [width, depth],
        "walls": several(4, a_wall),
        "blocks": several(2, lambda: squares(0, 1, 1)),
        "floors": several(2, a_floor),
        "terrain": several(5, terrain),
    }


def _random_creature(rng, name, width, depth):
    speeds = [rng.choice(["4", "5", "4 (swamp walk)", "4 (forest walk)"])]
    speeds += [rng.choice(["fly 3", "fly 4 (altitude limit 1)", "fly 3 (hover)"])]
    speeds += rng.sample(["swim 3", "climb 4", "teleport 3", "overland flight 5"], 2)
    level = rng.choice([0, 0, 0, 0, 0, 1, 2, -1])
    troubles = [] if name == "a" else ["prone", "helpless", "dazed", "unconscious"]
    return {
        "id": name,
        "at": [rng.randrange(width), rng.randrange(depth), level],
        "size": rng.choice(
            ["tiny", "small", "medium", "medium", "medium", "large", "large", "huge"]
        ),
        "height": rng.choice([None, None, None, 1, 2]),
        "side": rng.choice([None, "red", "red", "blue"]),
        "speed": ", ".join(speeds),
        "flying": level > 0,
        "conditions": [trouble for trouble in troubles if rng.random() < 0.1],
    }

"""A question's `scene`: an object, an example's name, or a scene that is loaded already."""

import marshal
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from bowshot.core.documents import parse_toml
from bowshot.core.fields import FromFile
from bowshot.core.model import validate
from bowshot.core.names import choose
from bowshot.games.dnd4e.scene.cache import SCENES, weight
from bowshot.games.dnd4e.scene.model import Scene

_FOLDER = Path(__file__).parents[1] / "scenes"
EXAMPLES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))

# Later versions mark objects that are referred to twice, so that equal scenes would differ.
_MARSHAL_VERSION = 2


def load_scene(value: object) -> Scene:
    """The map and the creatures are looked up apart, so that moving one reads no wall again."""
    if isinstance(value, Scene):
        return value
    if isinstance(value, str):
        return load_scene(example(choose(value, EXAMPLES)))
    if not isinstance(value, Mapping):
        return validate(Scene, value)
    scene = _read({key: part for key, part in value.items() if key != "creatures"})
    if "creatures" not in value:
        return scene
    cast = _read({"size": scene.size, "creatures": value["creatures"]})
    return scene.model_copy(update={"creatures": cast.creatures})


@cache
def example(name: str) -> Mapping[str, Any]:
    """One of `EXAMPLES`, as it is written."""
    return parse_toml((_FOLDER / f"{name}.toml").read_bytes())


def _read(data: dict[str, Any]) -> Scene:
    def read() -> tuple[Scene, int]:
        scene = validate(Scene, data)
        return scene, weight(scene) + len(text)

    try:
        text = marshal.dumps(data, _MARSHAL_VERSION)
    except ValueError:  # It holds more than JSON can, such as models.
        return validate(Scene, data)
    return SCENES.get(sha256(text).digest(), read)


SceneField = Annotated[
    Scene, PlainValidator(load_scene, json_schema_input_type=Scene | str), FromFile("scene")
]

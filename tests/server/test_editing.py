from random import Random

import pytest
from served import Device, error_of

from bowshot.store.database import FILE_NAME


def test_an_open_door_stays_open_when_an_earlier_wall_is_removed(api):
    device = Device.create(api)
    device.play({"do": "door", "wall": 1, "open": True})
    device.edit({"op": "remove", "list": "walls", "index": 0})
    assert device.encounter["state"]["doors"] == {"0": True}
    assert device.ask("dnd4e.attack", attacker="ranger", target="orc")["answer"]["line_of_effect"]


def test_a_replaced_door_is_as_the_editor_left_it(api):
    device = Device.create(api)
    device.play({"do": "door", "wall": 1, "open": True})
    shut = {"from": [6, 0], "to": [6, 12], "kind": "door"}
    device.edit({"op": "replace", "list": "walls", "index": 1, "value": shut})
    assert device.encounter["state"]["doors"] == {}


def test_a_creature_is_edited_as_it_now_stands(api):
    device = Device.create(api)
    device.play({"do": "start_turn", "who": "orc"}, {"do": "move", "to": [9, 4, 0]})
    before = device.encounter
    device.edit({"op": "replace", "list": "creatures", "id": "orc", "value": {"name": "Grak"}})
    assert (device.creature("orc")["name"], device.creature("orc")["at"]) == ("Grak", [9, 4, 0])
    assert device.encounter["state"]["turn"] == before["state"]["turn"]
    assert device.encounter["scene_hash"] == before["scene_hash"]
    device.edit({"op": "remove", "list": "creatures", "id": "orc"})
    assert device.encounter["state"]["turn"] is None


@pytest.mark.parametrize(
    ("edit", "field"),
    [
        ({"op": "remove", "list": "walls", "index": 9}, "patch[1].index"),
        ({"op": "remove", "list": "floors"}, "patch[1].index"),
        ({"op": "remove", "list": "creatures", "id": "ork"}, "patch[1].id"),
        ({"op": "add", "list": "walls", "value": {"from": [0, 0]}}, "patch[1].value.to"),
        (
            {"op": "add", "list": "blocks", "value": {"from": [9, 1, 0], "to": [9, 1, 0]}},
            "state.creatures[1].at",
        ),
        ({"op": "resize", "size": [5, 5]}, "state.creatures[1].at"),
        (
            {"op": "add", "list": "pictures", "value": {"hash": "0", "width": 1, "height": 1}},
            "pictures",
        ),
    ],
)
def test_a_patch_is_all_or_nothing(api, edit, field):
    device = Device.create(api)
    patch = [{"op": "remove", "list": "walls", "index": 0}, edit]
    assert error_of(device.write({"type": "edit", "patch": patch}))["field"] == field
    assert device.saved() == device.encounter


def test_a_large_scene_is_not_stored_again_for_a_move_or_an_edit(api, tmp_path):
    draw = Random(1).uniform
    starts = [(draw(10, 95), draw(10, 95)) for _ in range(2000)]
    walls = [{"from": [x, y], "to": [x + draw(1, 3), y + draw(1, 3)]} for x, y in starts]
    scene = {"size": [100, 100], "walls": walls, "creatures": [{"id": "a", "at": [0, 0, 0]}]}

    def size():
        return (tmp_path / FILE_NAME).stat().st_size

    api.get("encounters")
    empty = size()
    device = Device.create(api, scene=scene)
    with_scene = size()
    for x in range(1, 6):
        device.play({"do": "place", "who": "a", "at": [x, 0, 0]})
        device.edit({"op": "remove", "list": "walls", "index": 0})
    assert len(device.saved()["scene"]["walls"]) == 1995
    assert (size() - with_scene) / 10 < (with_scene - empty) / 5

import json

from served import client_of, error_of

ANN, BOB = {"name": "Ann", "st": 12}, {"name": "ボブ \ud83c", "st": 28}


def put(api, base, request_id, *items):
    body = {"base_revision": base, "request_id": request_id, "items": items}
    return api.put("rosters/throwers", content=json.dumps(body))


def test_a_roster_outlives_the_server(api, tmp_path):
    assert put(api, 0, "a", ANN, BOB).status_code == 200
    with client_of(tmp_path) as restarted:
        roster = restarted.get("rosters/throwers").json()
        assert roster == {"kind": "throwers", "revision": 1, "items": [ANN, BOB]}
        assert restarted.get("rosters/shooters").json()["items"] == []


def test_a_stale_write_gets_409_with_the_other_devices_list(api):
    put(api, 0, "a", ANN)
    response = put(api, 0, "b", BOB)
    assert error_of(response, 409)["code"] == "stale_revision"
    assert response.json()["current"] == api.get("rosters/throwers").json()
    assert response.json()["current"]["items"] == [ANN]


def test_a_retry_applies_once_even_after_later_writes(api):
    put(api, 0, "a", ANN)
    put(api, 1, "b", ANN, BOB)
    assert put(api, 0, "a", ANN).json() == {"kind": "throwers", "revision": 2, "items": [ANN, BOB]}
    assert error_of(put(api, 2, "a", BOB))["code"] == "request_id_reused"


def test_a_watcher_hears_only_of_newer_revisions(api):
    put(api, 0, "a", ANN)
    assert api.get("rosters/throwers?after=1").status_code == 204
    assert api.get("rosters/throwers?after=0").json()["items"] == [ANN]


def test_an_unknown_roster_names_the_nearest(api):
    assert "throwers" in error_of(api.get("rosters/thrower"), 404)["message"]

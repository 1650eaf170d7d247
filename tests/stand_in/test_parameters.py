import json
from pathlib import Path

import pytest

from tests.stand_in.methods import METHODS
from tests.stand_in.parameters import PARAMETERS, REQUIRED
from tests.stand_in.records import File
from tests.stand_in.rules import ENTITY_TYPES, FIELDS

SPECIFICATION = Path(__file__).parents[3] / "shared" / "telegram" / "api.json"
SIMPLE = {"Integer": int, "String": str, "Boolean": bool, "InputFile": File}


@pytest.fixture(scope="module")
def api():
    if not SPECIFICATION.exists():
        pytest.skip("the Bot API specification is not at ../shared/telegram/api.json")
    return json.loads(SPECIFICATION.read_bytes())


def fields(entry):
    return {field["name"]: field for field in entry.get("fields", [])}


def test_every_listed_method_is_served():
    assert {*METHODS, "getUpdates"} == set(PARAMETERS)


@pytest.mark.parametrize("method", PARAMETERS)
def test_parameters_match_the_specification(api, method):
    specified = fields(api["methods"][method])
    for name, kind in PARAMETERS[method].items():
        assert kind in {list if t.startswith("Array") else SIMPLE.get(t, dict) for t in specified[name]["types"]}
    required = {name for name, field in specified.items() if field["required"]}
    if method == "editMessageText":  # optional only for inline and rich messages, which are not modelled
        required |= {"chat_id", "message_id", "text"}
    assert REQUIRED.get(method, set()) == required


def test_nested_objects_match_the_specification(api):
    for kind, names in FIELDS.items():
        assert names <= set(fields(api["types"][kind]))
    described = fields(api["types"]["MessageEntity"])["type"]["description"]
    assert [kind for kind in ENTITY_TYPES if f'"{kind}"' not in described] == []

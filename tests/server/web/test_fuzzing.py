"""schemathesis, over every operation in the OpenAPI."""

import os

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings

from tests.serving import PATIENCE, Guest, seated_pair

EXAMPLES = int(os.environ.get("PAPERPITCH_FUZZ", "5"))
"""For each operation, of valid requests and again of invalid ones."""

# What databases and encoders choke on, which a few random examples would seldom find.
AWKWARD = ["a\0b", "\ud800", 2**31, 2**63, -(10**400)]
# Without these, a random request would be turned down before it reached anything.
SOUND = {"game": "bounce", "opponent": "friend", "options": {}, "seat": None, "number": 0}


def generated(operation, mode):
    cases = []

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    collect()
    return cases


def variations(operation, table):
    """Each generated request, then the same at a real table, then with each field awkward."""
    valid = generated(operation, schemathesis.GenerationMode.POSITIVE)
    # Anything at all in a URL is a valid string.
    kinds = {one["schema"].get("type") for one in operation.definition.raw.get("parameters", ())}
    can_be_wrong = operation.body or kinds - {"string"}
    invalid = generated(operation, schemathesis.GenerationMode.NEGATIVE) if can_be_wrong else []
    tried = set()
    for case in valid + invalid:
        yield case
        if "/tables/{id}" in operation.path:
            case.path_parameters["id"] = table
            yield case
    for case in valid:
        for part in ("path_parameters", "query", "body"):
            fields = getattr(case, part)
            if not isinstance(fields, dict):
                continue
            if part == "body":
                fields |= {name: SOUND[name] for name in fields.keys() & SOUND.keys()}
            for name in sorted(name for name in fields if (part, name) not in tried):
                tried.add((part, name))
                kept = fields[name]
                # A URL cannot hold half of a surrogate pair.
                for fields[name] in (v for v in AWKWARD if part == "body" or v != "\ud800"):
                    yield case
                fields[name] = kept


def test_no_request_gets_a_server_error(any_server):
    schema = schemathesis.openapi.from_dict(Guest(any_server).get("/openapi.json").json())
    faults, answers = [], set()
    for operation in (result.ok() for result in schema.get_all_operations()):
        table, (blue, _) = seated_pair(any_server)
        with requests.Session() as session:
            session.trust_env = False
            session.cookies.update(dict(blue.cookies))
            for case in variations(operation, table):
                answer = case.call(any_server.url, session, timeout=PATIENCE, allow_redirects=False)
                answers.add(answer.status_code)
                if answer.status_code >= 500:
                    faults.append(
                        (operation.label, ascii([case.path_parameters, case.query, case.body]))
                    )
    assert faults == []
    assert answers >= {200, 404, 409, 422}

"""The bot and the imitation of Discourse, held to Discourse's published description of its API."""

import json
import re

import pytest
from django.http import JsonResponse
from jsonschema import Draft202012Validator

from forumsync import checks
from forumsync.inbound import sections
from tests.imitations.discourse import Discourse

pytestmark = pytest.mark.shared

_BLANKS = {"string": "", "integer": 1, "number": 1, "boolean": False, "array": [], "null": None}
# These are in Discourse's source, and not in the description. `_` only defeats caches.
UNDESCRIBED_PARAMETERS, UNDESCRIBED_FIELD = {"page", "_"}, "original_text"


def completed(data, schema):
    """With the required fields that the imitation leaves out. Its own must be among those described."""
    if isinstance(data, list):
        return [completed(item, schema.get("items", {})) for item in data]
    if not isinstance(data, dict) or "properties" not in schema:
        return data
    described = schema["properties"]
    assert data.keys() <= described.keys()
    blanks = {name: _blank(described[name]) for name in schema.get("required", ())}
    return {name: completed(value, described[name]) for name, value in (blanks | data).items()}


def _blank(schema):
    kind = schema.get("type", "null")
    return _BLANKS.get(kind[0] if isinstance(kind, list) else kind, {})


def checked(description, used, faults):
    class Checked(Discourse):
        def answer(self, board, request):
            try:
                return self._checked_answer(board, request)
            except Exception as fault:  # It would otherwise pass for the forum's own error.
                faults.append(f"{request.method} {request.path}: {fault!r}"[:300])
                raise

        def _checked_answer(self, board, request):
            paths = description["paths"]
            [path] = (each for each in paths if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", each), request.path))
            operation = paths[path][request.method.lower()]
            used.add(f"{request.method} {path}")
            headers = (each["name"] for each in operation.get("parameters", ()) if each["in"] == "header")
            assert all(name in request.headers for name in headers)
            assert request.GET.keys() <= UNDESCRIBED_PARAMETERS
            if request.body:
                sent = json.loads(request.body)
                sent.get("post", {}).pop(UNDESCRIBED_FIELD, None)
                Draft202012Validator(
                    operation["requestBody"]["content"][request.content_type]["schema"]
                ).validate(sent)
            response = super().answer(board, request)
            if response.status_code != 200:
                return response
            schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
            whole = completed(json.loads(response.content), schema)
            Draft202012Validator(schema).validate(whole)
            return JsonResponse(whole)

    return Checked


def test_every_request_and_answer_is_as_described(shared, played_on):
    description = json.loads((shared / "boards" / "discourse-openapi.json").read_text(encoding="utf-8"))
    used, faults = set(), []
    game = played_on(checked(description, used, faults))
    checks.try_login(game.forum)
    game.chat(25)
    game.read()
    posts = [game.queue(f"Nuit {number}") for number in range(4)]
    game.send(*posts)
    watched = sections.read_section(sections.watch(f"{game.practice.url}/c/jeux/5").pk)
    assert faults == []
    assert (len(game.played()), game.references(), watched) == (25, [post.reference for post in posts], True)
    assert used == {
        *("GET /t/{id}.json", "GET /u/{username}.json", "GET /c/{slug}/{id}.json"),
        *("POST /posts.json", "GET /posts/{id}.json", "PUT /posts/{id}.json"),
    }

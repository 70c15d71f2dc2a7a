"""The HTTP API and its guards."""

# Fixtures are imported, and then used by name.
# ruff: noqa: F401, F811

import io
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from urllib.parse import urlsplit

import httpx
import pytest
from fastapi.testclient import TestClient

import padartha
from padartha.apps.server.app import make_app
from padartha.apps.server.guard import MAX_BODY, Access
from padartha.apps.server.running import open_session
from padartha.apps.server.schemas import Token
from padartha.review.store import Store, Text
from serving import HOSTILE, STORY, bengali, choices, home, running, session, tagger

BENGALI = "কৃষক ধান কাটলেন।"


def client_for(session, **access):
    return TestClient(make_app(session, Access(**access)), base_url="http://127.0.0.1:8765")


def as_jsonl(tagger, text, **options):
    output = io.BytesIO()
    padartha.tag(None, output, text=text, model=tagger, to="jsonl", **options)
    return [json.loads(line) for line in output.getvalue().splitlines()]


@pytest.fixture
def client(session, bengali):
    return client_for(session)


@pytest.fixture(scope="module")
def address(home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "story.txt").write_text(STORY, "utf-8")
    with running(folder / "review.sqlite", folder / "story.txt") as (_, address):
        yield address


@pytest.mark.parametrize("options", [{}, {"explain": True}, {"min_confidence": 0.9}])
def test_tagging_gives_what_jsonl_does(client, tagger, options):
    for text in (STORY, HOSTILE, ""):
        reply = client.post("/api/tag", json={"text": text, **options})
        assert reply.json() == {"sentences": as_jsonl(tagger, text, **options)}


def test_text_chooses_its_model(client):
    def tag(text, **more):
        return client.post("/api/tag", json={"text": text, **more}).json()

    assert tag(BENGALI)["sentences"][0]["model"] == "bn"
    assert "Bengali" in tag(BENGALI, model="hi-core")["detail"]
    assert "download mr" in tag("तो घरी गेला आणि त्याने जेवण केले आहे.")["detail"]


def test_a_request_cannot_name_a_folder(client, home):
    reply = client.post("/api/tag", json={"text": BENGALI, "model": str(home / "bn")})
    assert reply.status_code == 400


def test_tagging_uses_the_answers_unless_a_model_is_named(client, session):
    client.post("/api/answers", json={"answers": list(map(asdict, choices(session, "फल")))})
    for model, name in ((None, "hi-core+answers"), ("hi-core", "hi-core")):
        reply = client.post("/api/tag", json={"text": "मीठा फल", "model": model})
        assert reply.json()["sentences"][0]["model"] == name


def test_lookup_takes_inflected_forms_and_gives_counterparts(client):
    entry = client.get("/api/lookup", params={"word": "किसानों"}).json()[0]
    assert entry["lemma"] == "किसान"
    assert {"bn": ["কৃষক"]} in [sense["counterparts"] for sense in entry["senses"]]


def test_lookup_takes_a_sense_id(client):
    entries = client.get("/api/lookup", params={"word": "iwn:3766"}).json()
    assert "किसान" in [entry["lemma"] for entry in entries]


def test_openapi_describes_the_real_reply(client, tagger):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/tag", "/api/lookup", "/api/answers"} <= set(paths)
    assert set(Token.model_fields) == set(as_jsonl(tagger, STORY)[0]["tokens"][0])


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("tag", b"{"),
        ("tag", b"\xff"),
        ("tag", b'{"text": 3}'),
        ("tag", rb'{"text": "\ud800"}'),
        ("tag", b'{"text": "", "min_confidence": NaN}'),
        ("tag", b'{"text": "", "methd": "lesk"}'),
        ("texts", rb'{"name": "a", "text": "\ud800"}'),
        ("texts", b'{"name": "a.conllu", "text": "no columns"}'),
        ("answers", b'{"answers": []}'),
        ("answers", b'{"answers": [{"text": 1e30, "start": 0, "end": 5, "sense": "none"}]}'),
        ("decode", b"%PDF-1.7"),
    ],
)
def test_bad_requests_get_a_message(client, path, body):
    reply = client.post(f"/api/{path}", content=body, headers={"content-type": "application/json"})
    assert reply.status_code in (400, 422)
    assert isinstance(reply.json()["detail"], str)


@pytest.mark.parametrize(
    "path", ["concordance", "concordance?sense=x", "concordance?category=x", "texts/1?passage=4"]
)
def test_asking_for_what_is_not_there(client, path):
    assert client.get(f"/api/{path}").status_code == 400


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:9000", "origin": "http://localhost:9000"}, 200),
        ({"host": "[::1]:8765"}, 200),
        ({"host": "other.invalid:8765"}, 403),
        ({"host": "localhost.other.invalid"}, 403),
        ({"host": "192.0.2.1"}, 403),
        ({"origin": "http://other.invalid"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(session, headers, status):
    reply = client_for(session).post("/api/undo", headers=headers)
    assert reply.status_code == status
    assert "default-src 'none'; script-src 'self';" in reply.headers["content-security-policy"]


def test_any_host_but_loopback_needs_a_token(session):
    for host in ("0.0.0.0", "", "::", "192.0.2.1", "other.invalid"):
        with pytest.raises(padartha.InputError, match="needs a token"):
            Access(host)
    client, right = client_for(session, host="0.0.0.0", token="abc"), "Bearer abc"

    def status(path="/api/corpus", **headers):
        return client.get(path, headers=headers).status_code

    assert status() == status(authorization="Bearer abd") == status("/openapi.json") == 401
    assert status("/") == status(authorization=right, host="192.0.2.1:8765") == 200
    assert status(authorization=right, host="other.invalid") == 403


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: %d\r\n\r\n" % (MAX_BODY + 1),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s" % (2 * MAX_BODY, b" " * (MAX_BODY + 1)),
    ],
    ids=["declared", "chunked"],
)
def test_oversized_request_is_refused_before_it_ends(address, rest):
    with socket.create_connection(("127.0.0.1", urlsplit(address).port), 20) as connection:
        connection.sendall(b"POST /api/tag HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_sixteen_clients_tag_and_answer_at_once(address, tagger):
    texts = [f"{n} {sentence.text}" for n in range(2) for sentence in tagger(STORY).sentences]
    expected = {text: as_jsonl(tagger, text) for text in texts}
    words = [token for token in tagger(STORY) if token.sense]
    with httpx.Client(base_url=address + "api", trust_env=False, timeout=60) as client:

        def work(number):
            word = words[number]
            answer = {"text": 1, "start": word.start, "end": word.end, "sense": word.sense}
            for turn, text in enumerate((texts[number:] + texts)[:12]):
                reply = client.post("/tag", json={"text": text, "model": "hi-core"})
                assert reply.json()["sentences"] == expected[text]
                if turn == number % 12:
                    reply = client.post("/answers", json={"answers": [answer]})
                    assert reply.status_code == 200, reply.text
                    assert f"Sense={word.sense}" in client.get("/export").text

        with ThreadPoolExecutor(16) as pool:
            list(pool.map(work, range(16)))
        assert client.post("/queue", json={}).json()["progress"]["answered"] == 16


def test_answer_survives_kill_9(session):
    answers = list(map(asdict, choices(session, "फल")))
    with running(session.store.path) as (process, address):
        reply = httpx.post(address + "api/answers", json={"answers": answers}, trust_env=False)
        process.kill()
        assert reply.status_code == 200
        assert process.wait() != 0
    with running(session.store.path) as (_, address):
        undone = httpx.post(address + "api/undo", trust_env=False).json()
        assert len(undone["groups"][0]["questions"]) == len(answers)


def test_busy_port_is_an_input_error(address, tmp_path):
    with pytest.raises(padartha.InputError, match="Cannot listen"):
        padartha.serve(port=urlsplit(address).port, database=tmp_path / "unused.sqlite")
    assert not list(tmp_path.iterdir())


def test_files_and_then_the_database_choose_the_model(bengali, tmp_path):
    with closing(Store(tmp_path / "review.sqlite")) as store:
        assert open_session(store, [], None, None).base.model.name == "hi-core"
        for texts in ([Text("a", "text", BENGALI)], []):
            assert open_session(store, texts, None, None).base.model.name == "bn"

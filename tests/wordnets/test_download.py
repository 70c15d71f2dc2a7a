import json
import os
import queue
import socket
import subprocess
import sys
import threading
import zipfile

import mini_sources
import pytest
import wordnet_files as mini
from wordnet_files import senses

import padartha
from padartha import InputError, ModelError
from padartha.catalog import sources
from padartha.catalog.hindi import core_lexicon
from padartha.model import Model

# One file for each kind of checksum.
CHECKED = ["hi/map", "bn/english-hindi-bengali-linked.tsv", "en/wordnet.zip"]


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PADARTHA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="module")
def few_meanings():
    return [meaning for meaning in core_lexicon() if meaning.lemma == "पानी"]


@pytest.fixture
def mirror(tmp_path, monkeypatch, home, few_meanings):
    listed = mini_sources.write_mirror(tmp_path / "mirror")
    (tmp_path / "sources.json").write_text(json.dumps(listed))
    monkeypatch.setattr(sources, "_groups", lambda: listed)
    # Reading the whole lexicon would take most of each test's time.
    monkeypatch.setattr("padartha.catalog.hindi.core_lexicon", lambda: few_meanings)
    monkeypatch.setenv("PADARTHA_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "mirror"


@pytest.fixture
def server(mirror, monkeypatch):
    with mini_sources.serving(mirror) as running:
        monkeypatch.setenv("PADARTHA_MIRROR", running.url)
        yield running


@pytest.fixture(params=["mirror", "server"])
def either(request):
    request.getfixturevalue(request.param)


@pytest.fixture
def start(mirror):
    started = []

    def start(*arguments, **environment):
        command = [sys.executable, mini_sources.__file__, mirror.parent / "sources.json"]
        started.append(
            subprocess.Popen(
                [*command, *arguments],
                env=os.environ | environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
            )
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_model_is_built_from_its_sources_and_credits_them(either, home):
    assert padartha.download("hi") == home / "hi"
    ox = senses("hi", "बैल")
    assert list(ox) == ["iwn:3", "iwn:4"]
    assert (ox["iwn:4"].category[-1], ox["iwn:4"].animacy) == ("Mammal", "Nhum")
    (listed,) = [info for info in padartha.list_models() if info.name == "hi"]
    assert listed.installed
    assert listed.licences[:2] == ("Terms of hi", "Terms of en")


def test_a_noun_with_no_gloss_shows_its_english_link_or_its_synonyms_and_hypernym(mirror):
    ox = senses(padartha.download("hi"), "बैल")
    assert ox["iwn:4"].gloss == "an animal that pulls"
    assert all(word in ox["iwn:3"].gloss for word in ("मूर्ख", "जीव"))


def test_full_adds_noun_glosses_and_sense_order_to_an_installed_model(mirror):
    padartha.download("hi")
    padartha.download("hi", full=True)
    padartha.download("hi")
    ox = senses("hi", "बैल")
    assert list(ox) == ["iwn:4", "iwn:3"]
    assert ox["iwn:4"].gloss == "हल खींचने वाला पशु"


@pytest.mark.parametrize("code", [*mini_sources.LINKED, "gu"])
def test_a_linked_language_comes_projected_from_hindi(mirror, code):
    word = "બળદ" if code == "gu" else mini_sources.LINKED[code][1]
    (token,) = padartha.load(padartha.download(code), method="iwsd")(word).tokens
    assert (token.sense, token.category[-1], token.animacy) == ("iwn:4", "Mammal", "Nhum")


def test_english_is_trained_on_semcor(mirror):
    tagger = padartha.load(padartha.download("en"), method="iwsd")
    assert tagger("the farmer has an ox").tokens[-1].sense_key == "ox%1:05:00::"


@pytest.mark.parametrize("name", CHECKED)
def test_a_damaged_file_is_refused_and_a_mended_one_accepted(either, mirror, home, name):
    whole = (mirror / name).read_bytes()
    (mirror / name).write_bytes(whole[:-3])
    with pytest.raises(ModelError, match=f"{name} fails its checksum"):
        padartha.download("bn")
    assert not (home / "bn").exists()
    (mirror / name).write_bytes(whole)
    assert list(senses(padartha.download("bn"), "বলদ")) == ["iwn:4"]


def test_a_missing_file_is_named(either, mirror, home):
    (mirror / "hi/links.csv").unlink()
    with pytest.raises(ModelError, match=r"hi/links\.csv"):
        padartha.download("hi")
    assert not (home / "hi").exists()


def test_an_archive_is_known_by_its_data_however_it_is_packed(mirror):
    archive, (source, _) = mirror / "en/wordnet.zip", sources.sources_of("en")
    repacked = {"README": "new", **dict(reversed(mini.PRINCETON.items()))}
    archive.write_bytes(mini.zipped(repacked, zipfile.ZIP_STORED))
    assert sources.checksum_matches(archive, source.checksum)
    archive.write_bytes(mini.zipped(repacked | {"dict/data.verb": ""}))
    assert not sources.checksum_matches(archive, source.checksum)


def test_an_archive_with_any_damaged_byte_fails_quietly_or_has_the_same_data(mirror):
    archive, (_, source) = mirror / "en/semcor.zip", sources.sources_of("en")
    whole, passed = archive.read_bytes(), 0
    for at in range(len(whole)):
        archive.write_bytes(whole[:at] + bytes([whole[at] ^ 0xC1]) + whole[at + 1 :])
        passed += sources.checksum_matches(archive, source.checksum)
    assert passed < len(whole) / 4


def test_the_git_checksum_is_that_of_git(tmp_path):
    # echo hello | git hash-object --stdin
    (tmp_path / "file").write_bytes(b"hello\n")
    checksum = "git-blob:ce013625030ba8dba906f756967f9e9ca394464a"
    assert sources.checksum_matches(tmp_path / "file", checksum)


def test_a_dropped_connection_is_reported_and_finished_files_are_not_fetched_again(server):
    server.goes_on = lambda path: path != "/hi/map"
    with pytest.raises(ModelError, match=r"Cannot download .*/hi/map: .*connection"):
        padartha.download("hi")
    server.goes_on = lambda path: True
    padartha.download("hi")
    assert (server.asked.count("/hi/links.csv"), server.asked.count("/hi/map")) == (1, 2)


def test_a_server_that_refuses_is_reported(mirror, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PADARTHA_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(ModelError, match=r"Cannot download http://127\.0\.0\.1"):
            padartha.download("hi")


def test_an_installed_model_is_kept_unless_forced_or_damaged(mirror, home, caplog):
    caplog.set_level("INFO", "padartha")
    marker = padartha.download("hi") / "marker"
    marker.touch()
    padartha.download("hi")
    assert marker.exists()
    assert "already installed" in caplog.text
    padartha.download("hi", force=True)
    assert not marker.exists()
    next((home / "hi").glob("*.npy")).write_bytes(b"")
    assert Model.open(padartha.download("hi")).name == "hi"


def test_a_failed_rebuild_keeps_the_installed_model(mirror):
    padartha.download("hi")
    (mirror / "hi/map").unlink()
    with pytest.raises(ModelError):
        padartha.download("hi", force=True)
    assert "iwn:4" in senses("hi", "बैल")


def test_a_folder_of_other_files_is_never_replaced(mirror, home):
    mini.write(home / "hi", {"notes.txt": "mine"})
    with pytest.raises(InputError, match="not a model"):
        padartha.download("hi", force=True)
    assert (home / "hi/notes.txt").read_text() == "mine"


def test_mistaken_requests_say_what_to_do(mirror, home):
    with pytest.raises(InputError, match="Choose from: hi, "):
        padartha.download("klingon")
    with pytest.raises(InputError, match="--full"):
        padartha.download("en", full=True)
    home.touch()
    with pytest.raises(ModelError, match="PADARTHA_HOME"):
        padartha.download("hi")


def test_of_four_downloads_one_killed_midway_one_whole_model_is_left(server, start, home):
    stalled, killed = queue.Queue(), threading.Event()

    def stall_once(path):
        if path == "/hi/map" and not killed.is_set():
            stalled.put(path)
            return not killed.wait(60)
        return True

    server.goes_on = stall_once
    first = start("download", "hi")
    stalled.get(timeout=60)
    others = [start("download", "hi") for _ in range(3)]
    assert all("Waiting" in process.stderr.readline() for process in others)
    first.kill()
    killed.set()
    outputs, notices = zip(*(process.communicate(timeout=60) for process in others), strict=True)

    assert [process.returncode for process in others] == [0, 0, 0]
    assert outputs == ("", "", "")
    (built,) = [text for text in notices if "already installed" not in text]
    assert built.index("Terms of hi") < built.index("Fetching") < built.index("Building")
    assert "14/14" in built
    assert "iwn:4" in senses("hi", "बैल")
    assert not list(home.rglob("*.partial"))


def test_a_download_killed_while_saving_leaves_nothing_that_loads(start, home):
    assert start("download", "hi", DIE_WHILE_SAVING="1").wait(60) == 9
    assert list(home.rglob("*.npy"))
    with pytest.raises(ModelError, match="padartha download hi"):
        padartha.load("hi")
    assert [info.name for info in padartha.list_models() if info.installed] == ["hi-core"]
    padartha.download("hi")
    assert not list(home.rglob("*.partial"))

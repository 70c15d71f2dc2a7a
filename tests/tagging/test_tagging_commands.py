"""`tag`, `lookup`, `models` and `transliterate`, run as processes."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import padartha
from miniature import HINDI, model_of
from padartha.model import FORMAT
from tagged import COMMAND, FARMER, STORY, printed, refusal, run, tsv_rows, written

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals, links and locales")


@pytest.fixture
def story(tmp_path):
    (tmp_path / "story.txt").write_bytes(STORY.encode())
    return tmp_path / "story.txt"


def test_a_pipe_gets_tsv_and_the_models_name_goes_to_standard_error(core):
    result = run("tag", stdin=STORY.encode())
    assert result.stdout.decode() == written(core, STORY)
    assert result.stderr.decode().strip() == "Model: hi-core"


@posix
def test_a_terminal_gets_a_table():
    terminal, child = os.openpty()
    subprocess.run([*COMMAND, "tag", "--text", "किसान"], stdout=child, check=True)
    shown = os.read(terminal, 4096).decode()
    os.close(terminal), os.close(child)
    assert shown.split()[:4] == ["Model:", "hi-core", "word", "lemma"]


def test_options_reach_the_tagger(core, story):
    found = printed("tag", story, "--to=jsonl", "--min-confidence=0.9", "--explain", "--wrapped")
    assert found == written(core, STORY, "jsonl", min_confidence=0.9, explain=True, wrapped=True)


@posix
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_locale_changes_nothing(core, story, encoding):
    env = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    env["PYTHONIOENCODING"] = encoding
    source = ["--text", STORY] if encoding == "ascii" else [story]
    assert printed("tag", *source, env=env) == written(core, STORY)


def test_the_hash_seed_changes_no_byte(story):
    arguments = "tag", story, "--to", "jsonl", "--explain"
    first, second = (printed(*arguments, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second != ""


@posix
def test_the_input_is_never_overwritten(core, story, tmp_path):
    assert "story.txt" in refusal("tag", story, "-o", story)
    (tmp_path / "link").symlink_to(story)
    with pytest.raises(padartha.InputError, match="another name"):
        padartha.tag(story, tmp_path / "link", model=core)
    with pytest.raises(padartha.InputError, match="another name"):
        padartha.tag(output=story, text=FARMER, lexicon=story)
    with story.open("rb") as redirected:
        result = subprocess.run(
            [*COMMAND, "tag", "-o", story], stdin=redirected, capture_output=True
        )
    assert b"another name" in result.stderr
    assert story.read_bytes() == STORY.encode()


@pytest.mark.parametrize("command", [["tag", "-m", "hi-core"], ["transliterate", "--to", "wx"]])
def test_a_closed_pipe_ends_the_command_quietly(story, command):
    story.write_bytes(STORY.encode() * 5000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *command, story], **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tag", "nowhere.txt"], "nowhere.txt"),
        (["tag", "a.txt", "--text", "घर"], "not both"),
        (["tag", "--text", "घर", "-o", "no/such/out.tsv"], "no/such/out.tsv"),
        (["tag", "--text", "घर", "--model", "mr"], "padartha download mr"),
        (["tag", "--text", "घर", "--method", "hscl"], "padartha train"),
        (["lookup", "झ्लोर्प"], "झ्लोर्प"),
    ],
)
def test_a_mistake_gets_one_message(tmp_path, arguments, cause):
    assert cause in refusal(*arguments, cwd=tmp_path)


def test_import_reads_no_data_and_tagging_needs_no_network_or_home(tmp_path):
    script = f"""
import sys
seen = []
sys.addaudithook(lambda event, details: seen.append((event, details)))
import padartha
opened = [str(details[0]) for event, details in seen if event == "open"]
assert all(".py" in name for name in opened), opened
print(padartha.load()({FARMER!a}).tokens[0].animacy)
assert not [event for event, _ in seen if event.startswith("socket.")]
"""
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PADARTHA", "XDG"))}
    env["HOME"] = str(tmp_path)
    assert subprocess.check_output([sys.executable, "-c", script], env=env).strip() == b"Hum"
    assert list(tmp_path.iterdir()) == []


def test_a_newer_or_truncated_model_is_refused(tmp_path):
    folder = model_of(HINDI).save(tmp_path / "cut").folder
    newer = shutil.copytree(folder, tmp_path / "newer") / "manifest.json"
    newer.write_text(json.dumps(json.loads(newer.read_bytes()) | {"format": 99}))
    with pytest.raises(padartha.ModelError, match=rf"format 99.*format {FORMAT}"):
        padartha.load(newer.parent)
    os.truncate(folder / "context.prior.npy", 130)
    with pytest.raises(padartha.ModelError, match=r"context\.prior\.npy"):
        padartha.load(folder)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    model_of(HINDI).save(folder / "hi")
    model_of([(4, "n", "बैल पोळ", "11", 0, "")], "mr").save(folder / "mr")
    (folder / "broken").mkdir()
    (folder / "broken/manifest.json").write_text("{")
    return {"PADARTHA_HOME": str(folder)}


def test_an_installed_model_comes_before_the_built_in_one(home):
    assert tsv_rows(printed("tag", "--text", FARMER, env=home))[0]["sense"] == "iwn:5"


def test_lookup_takes_an_inflected_form_and_shows_counterparts(home):
    (entry,) = json.loads(printed("lookup", "बैलों", "--json", env=home))
    fool, ox = entry["senses"]
    assert (entry["lemma"], fool["sense"], ox["sense"]) == ("बैल", "iwn:3", "iwn:4")
    assert (fool["counterparts"], ox["counterparts"]) == ({}, {"mr": ["बैल", "पोळ"]})
    assert fool["share"] + ox["share"] == pytest.approx(1, abs=0.002)
    shown = printed("lookup", "--wx", "bEla", env=home)
    for part in ("बैल (NOUN)", "iwn:4", "हल खींचने", "Mammal (Nhum)", "वृषभ", "mr: बैल, पोळ"):
        assert part in shown


def test_lookup_takes_a_sense_id(home):
    entries = json.loads(printed("lookup", "iwn:4", "--json", env=home))
    found = [(entry["lemma"], [sense["sense"] for sense in entry["senses"]]) for entry in entries]
    assert found == [("बैल", ["iwn:4"]), ("वृषभ", ["iwn:4"])]


def test_lookup_gives_every_word_that_a_form_can_belong_to(core):
    found = {(entry.lemma, entry.pos) for entry in padartha.lookup("खाते", core)}
    assert found == {("खाता", "NOUN"), ("खाना", "VERB")}
    assert [entry.lemma for entry in padartha.lookup(" शुरू  करना ", core)] == ["शुरू करना"]


def test_models_are_listed_with_their_state_and_licences(home):
    models = {model["name"]: model for model in json.loads(printed("models", "--json", env=home))}
    assert {name for name, m in models.items() if m["installed"]} == {"hi-core", "hi", "mr"}
    assert all(models[name]["licences"] for name in ("hi-core", "en", "ta"))
    shown = printed("models", env=home)
    lines = {line.split()[0]: line for line in shown.splitlines() if line}
    assert "damaged" in lines["broken"]
    assert "can be downloaded" in lines["en"]
    assert "MIT" in shown


def test_transliterate_goes_both_ways_and_keeps_the_layout():
    devanagari, wx = "लड़का  आया।\r\n\n12 डॉक्टर", "ladZakA  AyA।\r\n\n12 dOYktara"
    assert printed("transliterate", "--to", "wx", stdin=devanagari.encode()) == wx
    assert printed("transliterate", "--to", "devanagari", stdin=wx.encode()) == devanagari

import json
import pickle
import shutil
from pathlib import Path

import pytest

import padartha
from miniature import HINDI, model_of
from padartha import ModelError
from padartha.model import FORMAT, Model

TEXT = "किसान ने बैल को खेत में बाँधा।"


@pytest.fixture(scope="module")
def built():
    # Marathi has no shipped vectors, so the folder is small.
    return model_of(HINDI, "mr")


@pytest.fixture
def folder(built, tmp_path, monkeypatch):
    monkeypatch.setenv("PADARTHA_HOME", str(tmp_path))
    return built.save(tmp_path / "mini").folder


def labels(model):
    return [(t.sense, t.confidence) for t in padartha.load(model, any_language=True)(TEXT)]


def change_manifest(folder, change):
    path = folder / "manifest.json"
    path.write_text(json.dumps(change(json.loads(path.read_bytes()))))


def test_a_saved_moved_or_pickled_model_tags_as_it_did(built, folder):
    whole = pickle.dumps(Model.open(folder).in_memory())
    moved = folder.rename(folder.with_name("नया नाम"))
    assert labels(built)[0][0] == "iwn:5"
    assert labels(moved) == labels(pickle.loads(whole)) == labels(built)


def test_a_newer_format_is_refused_naming_both_versions(folder):
    change_manifest(folder, lambda _: {"format": FORMAT + 1})
    with pytest.raises(ModelError, match=f"format {FORMAT + 1}.*format {FORMAT}.*Upgrade"):
        padartha.load(folder)
    (listed,) = [info for info in padartha.list_models() if info.name == "mini"]
    assert not listed.installed


def test_any_truncated_or_missing_file_is_refused_by_name(folder):
    for path in list(folder.iterdir()):
        whole = path.read_bytes()
        path.write_bytes(whole[:-3])
        with pytest.raises(ModelError, match=path.name):
            padartha.load(folder)
        path.unlink()
        with pytest.raises(ModelError, match=path.name):
            padartha.load(folder)
        path.write_bytes(whole)


@pytest.mark.parametrize("damage", [lambda b: bytes(len(b)), lambda b: b.replace(b"}", b"(", 1)])
def test_an_array_with_a_damaged_header_is_refused_by_name(folder, damage):
    path = folder / "wordnet.senses.synset.npy"
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ModelError, match=path.name):
        padartha.load(folder)


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: [],
        lambda manifest: manifest | {"format": "1"},
        lambda manifest: manifest | {"sources": ["my own wordnet"]},
        lambda manifest: manifest | {"sources": [{"name": "my own wordnet"}]},
        lambda manifest: {k: v for k, v in manifest.items() if k != "wordnet"},
        lambda manifest: {k: v for k, v in manifest.items() if k != "weights"},
    ],
)
def test_a_badly_edited_manifest_is_refused_and_does_not_hide_other_models(folder, change):
    change_manifest(folder, change)
    with pytest.raises(ModelError, match=r"manifest\.json is damaged"):
        padartha.load(folder)
    assert [info.name for info in padartha.list_models() if info.installed] == ["hi-core"]


def test_a_failed_save_leaves_nothing(built, tmp_path, monkeypatch):
    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full_disk)
    with pytest.raises(padartha.InputError, match="No space left"):
        built.save(tmp_path / "model")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("method", ["context", "first-sense", "lesk"])
def test_a_stored_model_of_format_1_still_opens_and_tags(tmp_path, method):
    """If this fails, users' models fail too: raise FORMAT, and go on reading format 1."""
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path)
    tagger = padartha.load(tmp_path / "format-1", method=method)
    assert tagger.model.manifest["format"] == 1
    horse, oxen = tagger("ĉevalo bovoj").tokens
    assert (horse.category, horse.animacy) == (("Noun", "Animal"), "Nhum")
    assert oxen.lemma == "bovo"
    assert {candidate.sense for candidate in oxen.candidates} == {"ili:i10", "ili:i20"}

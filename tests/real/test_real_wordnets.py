import csv
import gzip
import shutil

import pytest

import padartha
from padartha.catalog.sources import downloadable, sources_of
from padartha.model import Model
from padartha.wordnet.linking import _princeton_ids
from padartha.wordnet.readers.recognise import read_wordnet


def rows_of(path, **options):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", **options))


def senses(model, word):
    return {s.sense: s for entry in padartha.lookup(word, model, others=[]) for s in entry.senses}


@pytest.fixture(scope="module")
def english(downloaded):
    return Model.open(downloaded("en"))


def test_the_list_of_sources_is_the_published_one(data):
    rows = rows_of(data / "sources.tsv")[1:]
    ours = {source for name in downloadable() for source in sources_of(name, full=True)}
    assert {(s.group, s.url, s.checksum, s.licence) for s in ours} == {
        (model.removesuffix("-full"), *rest) for model, _, *rest in rows
    }
    assert {f"{s.group}/{s.name}" for s in ours} >= {row[1] for row in rows} - {"-"}
    optional = set(sources_of("hi", full=True)) - set(sources_of("hi"))
    assert {s.url for s in optional} == {row[2] for row in rows if row[0] == "hi-full"}


def test_gujarati_downloads_and_tags(downloaded):
    tagger = padartha.load(downloaded("gu"))
    farmer, field = tagger("ખેડૂત ખેતર").tokens
    assert (farmer.animacy, field.animacy) == ("Hum", "Inan")
    # The file has 35,599 synsets, and 21 rows without a part of speech.
    assert 35_599 - 21 <= len(set(tagger.model.wordnet.senses.synset.tolist())) <= 35_599


def test_cfilt_files_are_read_whole(data, tmp_path):
    for path in (data / "mirror/hi").iterdir():
        if path.name.startswith(("data.", "index.", "onto")):
            shutil.copy(path, tmp_path)
    draft = read_wordnet(tmp_path, "hi")
    lines = [line for path in tmp_path.glob("data.*") for line in path.read_bytes().splitlines()]
    assert {f"iwn:{int(line[:8])}" for line in lines if line.partition(b"|")[2].strip()} == {
        name for name, synset in draft.synsets.items() if synset.gloss or synset.examples
    }
    indexes = (path.read_bytes().splitlines() for path in tmp_path.glob("index.*"))
    assert len(draft.sense_order) == len({tuple(row.split()[:2]) for i in indexes for row in i})
    assert draft.skipped["rows that could not be read"] == 0


def test_a_marathi_index_alone_is_a_wordnet(data):
    assert len(read_wordnet(data / "mirror/mr", "mr").synsets) == 28_511


def test_a_pyiwn_folder_is_imported(data, tmp_path):
    folder = shutil.copytree(data / "wordnets/pyiwn-sample", tmp_path / "iwn_data")
    folder.chmod(0o755)
    shutil.copy(data / "mirror/hi/map", folder)
    shutil.copy(data / "wordnets/bengali-approximate/all.bengali", folder)
    model = Model.open(padartha.import_wordnet(folder, "ne", tmp_path / "model"))
    rows = rows_of(folder / "all.nepali", quoting=csv.QUOTE_NONE)
    assert set(model.wordnet.synsets.ids) == {f"iwn:{row[0]}" for row in rows}
    assert {sense.animacy for sense in senses(model, "घर").values()} == {"Inan"}
    assert len(read_wordnet(folder / "all.bengali", "bn").synsets) == 8_497


def test_iwn_en_is_read_as_a_csv_reader_reads_it(data):
    path = data / "wordnets/tamil-iwn-en-sample.tsv"
    draft, rows = read_wordnet(path, "ta"), rows_of(path)[1:]
    assert len(rows) == 499
    assert set(draft.synsets) == {f"iwn:{row[0]}" for row in rows}
    assert not draft.skipped
    # One synset has two links, of which the first is kept.
    for row in {row[0]: row for row in reversed(rows)}.values():
        synset = draft.synsets[f"iwn:{row[0]}"]
        assert all(word in " ".join(row[8].replace("_", " ").split()) for word in synset.members)
        assert synset.members or row[8] == "null"
        assert row[10] != "Direct" or " ".join(row[5].split()).startswith(synset.borrowed_gloss)


@pytest.mark.parametrize(("name", "code"), [("ita", "it"), ("ron", "ro")])
def test_omw_files_are_read_whole(data, name, code):
    path = data / f"wordnets/wn-data-{name}.tab.gz"
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()[1:]
    draft = read_wordnet(path, code)
    assert set(draft.synsets) == {
        f"pwn30:{line[:10].replace('-s', '-a')}" for line in lines if line
    }
    assert not draft.skipped


def test_princeton_has_its_published_counts(data):
    draft = read_wordnet(data / "mirror/en/wordnet.zip", "en")
    assert (len(draft.synsets), len(draft.sense_order)) == (117_659, 155_287)
    assert len(draft.sense_keys) == 206_941
    assert not draft.skipped


def test_our_numbering_of_the_interlingual_index_is_the_published_one(data, english):
    published = {
        f"ili:{number}": f"pwn30:{name.replace('-s', '-a')}"
        for number, name in rows_of(data / "wordnets/ili-map-pwn30.tab")
    }
    ours = _princeton_ids(english.wordnet)
    assert len(ours) == len(published)
    assert [number for number in published if ours.get(number) != published[number]][:5] == []


def test_abui_is_projected_from_english(data, english, tmp_path):
    plain = padartha.import_wordnet(data / "wordnets/abui-lmf.xml", "abz", tmp_path / "plain")
    model = padartha.project(english, plain, tmp_path / "abui")
    # Abui's own ids hold Princeton's offsets; this one is the pig.
    assert senses(model, "fe")["pwn30:02395406-n"].category == ("Noun", "Animal")

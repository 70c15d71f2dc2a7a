import os
from itertools import count, islice

import pytest
from bulk_text import paragraphs, tagged, trained, use_small_training_shards, write_corpus

import padartha
from padartha.formats import OUTPUT_FORMATS
from padartha.parallel import ordered_map


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """Raw text, an empty file and CoNLL-U."""
    folder = tmp_path_factory.mktemp("inputs")
    (folder / "a.txt").write_text(paragraphs(60), "utf-8")
    (folder / "b.txt").touch()
    (folder / "c.conllu").write_bytes(tagged(folder / "a.txt", to="conllu"))
    return folder


@pytest.mark.parametrize("to", OUTPUT_FORMATS)
def test_two_processes_write_the_bytes_that_one_does(inputs, to):
    source = inputs
    if to == "keys":
        source = inputs.parent / "words.xml"
        words = (
            f'<text id="d{n}"><sentence id="d{n}.s"><instance id="w{n}" lemma="हार" pos="NOUN">'
            "हार</instance></sentence></text>"
            for n in range(900)
        )
        source.write_text(f'<corpus lang="hi">{"".join(words)}</corpus>', "utf-8")
    alone = tagged(source, to=to)
    assert len(alone) > 10_000
    assert tagged(source, to=to, jobs=2) == alone


def test_options_and_a_lexicon_reach_the_workers(inputs, tmp_path):
    lexicon = tmp_path / "mine.tsv"
    lexicon.write_text("lemma\tpos\tgloss\tcategory\nबैल\tn\tmy own ox\t11\n", "utf-8")
    options = {"to": "jsonl", "lexicon": lexicon, "min_confidence": 0.9, "explain": True}
    alone = tagged(inputs / "a.txt", **options)
    assert b"my own ox" in alone
    assert tagged(inputs / "a.txt", jobs=2, **options) == alone


@pytest.mark.parametrize("method", ["context", "fscl", "hscl", "iwsd"])
def test_two_processes_train_the_model_that_one_does(tmp_path, monkeypatch, method):
    use_small_training_shards(monkeypatch)
    corpus = write_corpus(tmp_path / "corpus", 10)
    alone = trained(corpus, tmp_path / "one", method=method)
    assert trained(corpus, tmp_path / "two", method=method, jobs=2) == alone


def test_only_a_few_shards_are_read_ahead():
    shards = count()
    results = ordered_map(abs, shards, jobs=2)
    assert list(islice(results, 20)) == list(range(20))
    results.close()
    assert next(shards) < 40


def test_a_worker_that_dies_is_reported():
    with pytest.raises(padartha.PadarthaError, match="worker process died"):
        list(ordered_map(os._exit, [1], jobs=2))


def test_bad_input_late_in_a_run_leaves_no_output(inputs, tmp_path):
    (tmp_path / "bad.txt").write_bytes(b"\xff")
    with pytest.raises(padartha.InputError, match=r"bad\.txt"):
        padartha.tag([inputs, tmp_path / "bad.txt"], tmp_path / "out.tsv", model="hi-core", jobs=2)
    assert os.listdir(tmp_path) == ["bad.txt"]


@pytest.mark.parametrize("jobs", [0, -1, 10**6])
def test_an_impossible_number_of_jobs_is_refused(inputs, jobs):
    with pytest.raises(padartha.InputError, match="number of jobs"):
        tagged(inputs, jobs=jobs)

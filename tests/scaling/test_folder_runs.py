import os
import subprocess
import sys

import pytest
from bulk_text import contents, paragraphs, tagged, write_corpus

import padartha

# The command, killed in the middle of its fourth output file.
KILLED = """
import itertools, os, signal
from padartha.api import tagging
from padartha.apps.cli import main

number, calls = tagging.number_sentences, itertools.count()
def dying(*args):
    return number(*args) if next(calls) < 3 else os.kill(os.getpid(), signal.SIGKILL)
tagging.number_sentences = dying
main()
"""


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus", 6)


def run(corpus, output, **options):
    padartha.tag(corpus, output, **{"model": "hi-core"} | options)
    return {name: data for name, data in contents(output).items() if not name.startswith(".")}


def identities(folder):
    return {path.name: path.stat().st_ino for path in folder.glob("*.tsv")}


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_file_is_tagged_as_it_would_be_alone(corpus, tmp_path, jobs):
    (corpus / "deep").mkdir()
    (corpus / "deep/00.txt").write_text(paragraphs(60), "utf-8")
    (corpus / "03.txt").write_text("")
    expected = {f"{name}.tsv": tagged(corpus / name) for name in contents(corpus)}
    assert run(corpus, tmp_path / "out", jobs=jobs, batch_size=400) == expected


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_killed_run_resumes_without_repeating_finished_files(corpus, tmp_path):
    output = tmp_path / "out"
    arguments = ["tag", corpus, "-o", output, "--model", "hi-core", "--jobs", "2"]
    # The workers share these pipes, so this returns only once they have gone too.
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, *arguments], capture_output=True, timeout=60
    )
    assert killed.returncode == -9
    finished = identities(output)
    assert sorted(finished) == ["00.txt.tsv", "01.txt.tsv", "02.txt.tsv"]
    assert list(output.glob(".*.partial"))

    assert run(corpus, output) == run(corpus, tmp_path / "unbroken")
    assert finished.items() < identities(output).items()
    assert not list(output.glob(".*.partial"))


def test_a_file_that_changed_is_tagged_again(corpus, tmp_path):
    output = tmp_path / "out"
    run(corpus, output)
    before = identities(output)
    (corpus / "02.txt").write_text("घर", "utf-8")
    os.utime(output / "02.txt.tsv", (0, 0))
    assert run(corpus, output)["02.txt.tsv"] == tagged(corpus / "02.txt")
    assert [name for name, _ in identities(output).items() - before.items()] == ["02.txt.tsv"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_files_before_a_bad_one_are_finished(corpus, tmp_path, jobs):
    (corpus / "04.txt").write_bytes(b"\xff")
    with pytest.raises(padartha.InputError, match=r"04\.txt"):
        run(corpus, tmp_path / "out", jobs=jobs)
    assert sorted(identities(tmp_path / "out")) == [f"0{n}.txt.tsv" for n in range(4)]


@pytest.mark.parametrize("change", [{"to": "jsonl"}, {"method": "lesk"}, {"min_confidence": 0.5}])
def test_a_run_is_not_resumed_with_other_options(corpus, tmp_path, change):
    run(corpus, tmp_path / "out")
    with pytest.raises(padartha.InputError, match="other options"):
        run(corpus, tmp_path / "out", **change)


def test_a_mistaken_option_does_not_claim_the_folder(corpus, tmp_path):
    with pytest.raises(padartha.InputError, match="no place for rival senses"):
        run(corpus, tmp_path / "out", to="conllu", explain=True)
    assert len(run(corpus, tmp_path / "out", to="conllu")) == 6


def test_a_folder_with_other_files_or_inside_the_input_is_refused(corpus, tmp_path):
    other = write_corpus(tmp_path / "other", 1)
    before = contents(tmp_path)
    for output, message in [(other, "other files"), (corpus, "input"), (corpus / "out", "input")]:
        with pytest.raises(padartha.InputError, match=message):
            run(corpus, output)
    assert contents(tmp_path) == before

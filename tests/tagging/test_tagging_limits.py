"""Outsized input under a cap on memory and time; a full disk; interruption."""

import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from tagged import COMMAND, STORY, conllu_of, printed, refusal, split, word

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def capped(command, tmp_path, text):
    (tmp_path / "in").write_bytes(text.encode())
    arguments = "tag", tmp_path / "in", "--model", "hi-core", "--any-language"
    return command(*arguments, preexec_fn=cap, env={"OPENBLAS_NUM_THREADS": "1"})


def xml(body, declarations=""):
    return f"<!DOCTYPE corpus [{declarations}]><corpus><sentence>{body}</sentence></corpus>"


def test_a_line_of_five_megabytes_is_tagged_in_full(tmp_path):
    lines = capped(printed, tmp_path, "किसान बैल खेत हार " * 110_000).splitlines()
    assert len(lines) == 1 + 440_000
    assert lines[-1].split("\t")[1:3] == [str(18 * 110_000 - 4), "हार"]


def test_long_runs_with_no_spaces_lose_nothing(tmp_path):
    units = ["क", "\u093c\u094d", "क-", "a.", "1,", "www.", "a@", "🇮", "👩\u200d", "a'", "।", "\n"]
    text = " ".join(unit * (140_000 // len(unit)) for unit in units) + "🇮" * 300_000
    lines = capped(printed, tmp_path, text).split("\n")[1:-1]
    kept = "".join(line.split("\t")[2].removeprefix("'") for line in lines)
    assert kept.replace("'", "") == "".join(text.split()).replace("'", "")


def test_a_word_of_over_200_characters_is_kept_but_not_looked_up(core):
    assert word(core, "घर " + "क" * 200, "क" * 200).basis in ("unknown-word", "guess")
    assert word(core, "घर " + "क" * 201, "क" * 201).basis == "foreign-word"


def test_a_long_sentence_is_cut_at_fixed_lengths(core):
    assert list(map(len, split(core, "वह आया। " + "घर " * 600))) == [3, 250, 250, 100]


ACCEPTED = {
    "a huge lemma": lambda: conllu_of("1 घर _ _ _", "2 घर " + "\u094d\u093c" * 400_000 + " NOUN _"),
    "a huge default attribute": lambda: xml(
        "<wf>घर</wf>" * 5000, f'<!ATTLIST wf lemma CDATA "{"क" * 60_000}">'
    ),
}
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
REFUSED = {
    "line of over 1,000,000": lambda: conllu_of("1 घर _ _ _", f"2 {'क' * 1_200_000} _ _ _"),
    "over 50,000 words": lambda: conllu_of(*["1 घर _ _ _"] * 120_000),
    "entities": lambda: xml("<wf>&e9;</wf>", LAUGHS),
    "over 32 deep": lambda: xml("<a>" * 100_000),
    "element of over 1,000,000": lambda: xml(f"<wf>{'क' * 1_200_000}</wf>"),
}


@pytest.mark.parametrize("case", ACCEPTED)
def test_an_outsized_lemma_costs_little(tmp_path, case):
    assert capped(printed, tmp_path, ACCEPTED[case]()).split("\n")[2].split("\t")[3] == "घर"


@pytest.mark.parametrize("cause", REFUSED)
def test_input_beyond_a_limit_is_refused_with_the_file_and_the_limit(tmp_path, cause):
    message = capped(refusal, tmp_path, REFUSED[cause]())
    assert cause in message
    assert str(tmp_path / "in") in message


@pytest.mark.parametrize("name", ["out.tsv", "out.tsv.gz"])
def test_a_full_disk_leaves_the_old_output_and_nothing_else(tmp_path, name):
    (tmp_path / name).write_text("old")
    full = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2000, 2000))
    message = refusal(
        "tag", "-o", tmp_path / name, stdin=STORY.encode() * 500, preexec_fn=full,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )  # fmt: skip
    assert f"Cannot write {tmp_path / name}" in message
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "old"}


@pytest.mark.parametrize("command", [["tag"], ["transliterate", "--to", "wx"]])
def test_a_full_disk_behind_standard_output_gets_one_message(command):
    with open("/dev/full", "wb") as full:
        result = subprocess.run(
            [*COMMAND, *command], input=STORY.encode(), stdout=full, stderr=subprocess.PIPE
        )
    assert result.returncode == 1
    assert result.stderr.decode().splitlines()[-1].startswith("Error: ")


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_half_written_output(tmp_path, interruption):
    with subprocess.Popen(
        [*COMMAND, "tag", "-o", tmp_path / "out.tsv"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(path.stat().st_size for path in tmp_path.iterdir()):
            process.stdin.write(STORY.encode() * 500)
            time.sleep(0.01)
        process.send_signal(interruption)
        _, errors = process.communicate()
    assert process.returncode != 0
    assert b"Traceback" not in errors
    assert list(tmp_path.iterdir()) == []

"""Running the tagger as a user does, and reading what it writes."""

import csv
import io
import json
import os
import subprocess
import sys

import padartha

COMMAND = [sys.executable, "-m", "padartha"]
FARMER = "किसान ने बैल को खेत में बाँधा।"
STORY = f"{FARMER} लड़कियों ने किताबें पढ़ीं।\nउसने गले में हार पहना।\n\nउसने काम शुरू नहीं किया।\n"


def run(*arguments, stdin=b"", env=None, timeout=120, **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=timeout,
        **settings,
    )


def printed(*arguments, **settings):
    result = run(*arguments, **settings)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout.decode()


def refusal(*arguments, **settings):
    """The message of a command that has to fail cleanly."""
    result = run(*arguments, **settings)
    message = result.stderr.decode()
    assert result.returncode > 0
    assert message.count("Error: ") == 1
    assert "Traceback" not in message
    return message


def written(model, text=None, to="tsv", inputs=None, **settings):
    stream = io.BytesIO()
    padartha.tag(inputs, stream, text=text, model=model, to=to, **settings)
    return stream.getvalue().decode()


def tsv_rows(output):
    return list(csv.DictReader(io.StringIO(output, newline=""), delimiter="\t"))


def json_lines(output):
    return [json.loads(line) for line in output.splitlines()]


def word(tagger, text, wanted):
    return next(token for token in tagger(text) if token.text == wanted)


def split(tagger, text):
    return [[token.text for token in sentence.tokens] for sentence in tagger(text).sentences]


def senses(token):
    return {candidate.sense for candidate in token.candidates}


def facts(document):
    return [
        (t.start, t.end, t.text, t.lemma, t.pos, t.sense, t.category, t.confidence, t.basis)
        for t in document
    ]


def conllu_of(*rows):
    """One sentence from rows of `id form lemma upos misc`."""
    cells = (row.split() for row in rows)
    return "".join("\t".join([*c[:4], *"_____", c[4]]) + "\n" for c in cells) + "\n"

"""Hindi text that fills many shards, and what the tests of scaling share."""

import io
import random

import padartha

SENTENCES = [
    "किसान ने बैल को खेत में बाँधा।",
    "उसने सोने का हार खरीदा।",
    "खेल में हमारी हार हुई।",
    "बच्चे आम के पेड़ पर चढ़ गए।",
    "रानी ने गले में बड़ा गहना पहना।",
    "उसने काम शुरू नहीं किया।",
]


def paragraphs(count, seed=0):
    """Each opens with its number, so that none can stand in for another."""
    chance = random.Random(seed)
    return "".join(f"{n} {' '.join(chance.choices(SENTENCES, k=3))}\n\n" for n in range(count))


def tagged(inputs, **options):
    output = io.BytesIO()
    padartha.tag(inputs, output, **{"model": "hi-core", "batch_size": 400} | options)
    return output.getvalue()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def use_small_training_shards(monkeypatch):
    monkeypatch.setattr("padartha.learning.collocate_training.PASSAGES_PER_SHARD", 1)
    monkeypatch.setattr("padartha.learning.adaptation._PASSAGES_PER_SHARD", 1)


def write_corpus(folder, files):
    folder.mkdir()
    for number in range(files):
        (folder / f"{number:02}.txt").write_text(paragraphs(8, number), "utf-8")
    return folder


def trained(corpus, parent, **options):
    return contents(padartha.train(corpus, parent / "model", base="hi-core", **options))

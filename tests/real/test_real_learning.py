"""Training, projection and evaluation on the real wordnets."""

import padartha
from padartha.files import read_lines
from padartha.model import Model
from padartha.wordnet.draft import ILI, Draft, Synset
from padartha.wordnet.linking import inherit


def test_hscl_earns_precision_by_abstaining(data, hindi, tmp_path):
    corpus = data / "raw/hi-parallel.txt.gz"
    model = padartha.train(corpus, tmp_path / "new", base=hindi.model, method="hscl")
    sweep = padartha.evaluate_sweep(data / "gold/hindi-tourism-40.txt", [model], ks=[0, 20])
    _, everything, strict = (row.figures["category"] for row in sweep.rows)
    assert strict[0] > everything[0] > 50
    assert strict[1] < everything[1]


def test_a_few_marked_sentences_help_with_the_next_ones(data, hindi, tmp_path):
    lines = [line.strip() for line in read_lines(data / "gold/hindi-tourism-40.txt") if "#" in line]
    for n in range(4):
        (tmp_path / f"{n}.txt").write_text("\n".join(lines[n::4]), "utf-8")
    before, after = (
        padartha.evaluate(tmp_path, hindi.model, lemmas="given", folds=folds).score().system.f
        for folds in (None, 4)
    )
    assert after > before


def test_interlingual_ids_reach_the_synsets_of_the_published_map(data, downloaded):
    rows = [line.split() for line in read_lines(data / "wordnets/ili-map-pwn30.tab")]
    own = Draft(ILI, [], {f"{ILI}:{name}": Synset(members=[name]) for name, _ in rows})
    linked = inherit(own, Model.open(downloaded("en")).wordnet)
    found = {s.members[0]: synset for synset, s in linked.synsets.items() if s.members}
    assert found == {name: "pwn30:" + offset.replace("-s", "-a") for name, offset in rows}

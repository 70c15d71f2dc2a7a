"""Whatever is done to a wordnet's files, they give a model that tags or one of our own errors."""

import random
import re
from collections import Counter

import pytest
import wordnet_files as mini

import padartha
from padartha.building import build_model
from padartha.languages import load_language
from padartha.methods.context.weights import shipped_weights
from padartha.text.keys import keys_for
from padartha.wordnet.compiling import compile_wordnet
from padartha.wordnet.readers.recognise import read_wordnet

ROUNDS = 80
JUNK = [
    *"\t\n\r ,:|\"'%-_<>/&#\\²१\u200d\u2028",
    *("", "null", "0", "-1", "99", "00000001", "9" * 5000, "क" * 300, "noun", "<a>", "<Sense/>"),
]


def mutated(text, chance):
    pieces = re.split(chance.choice([r"([\s,:\"<>=%])", r"(\n)"]), text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(pieces))
        pieces[at] = chance.choice(["", chance.choice(JUNK), chance.choice(pieces), pieces[at] * 2])
    return "".join(pieces)[: chance.choice([None] * 9 + [chance.randrange(len(text))])]


@pytest.mark.parametrize("kind", mini.FORMATS)
def test_damaged_text_gives_only_our_errors(tmp_path, kind):
    (language, files), chance, outcomes = mini.FORMATS[kind], random.Random(kind), Counter()
    for number in range(ROUNDS):
        name = chance.choice(list(files))
        mini.write(tmp_path, files | {name: mutated(files[name], chance)})
        try:
            draft = read_wordnet(tmp_path, language)
            if number % 8:
                wordnet = compile_wordnet(draft, keys_for(load_language(language)))
            else:
                model = build_model("fuzz", language, draft, shipped_weights("imported"))
                wordnet = model.wordnet
                padartha.load(model, any_language=True)(" ".join(wordnet.entries.lemmas))
            outcomes["with words"] += len(wordnet.entries) > 0
        except padartha.InputError:
            outcomes["refused"] += 1
    assert outcomes["with words"] > ROUNDS / 10


def test_a_damaged_archive_gives_only_our_errors(tmp_path):
    whole, path, refused = mini.zipped(mini.PRINCETON), tmp_path / "wordnet.zip", 0
    for at in range(0, len(whole), 2):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0xC1]) + whole[at + 1 :])
        try:
            read_wordnet(path, "en")
        except padartha.InputError:
            refused += 1
    assert refused > len(whole) / 8

"""Invented wordnets and corpora, in a language with no rules, for checking the methods."""

import random
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from click.testing import CliRunner

import padartha
from miniature import draft_of
from padartha.apps.cli import cli
from padartha.building import build_model
from padartha.methods.context.weights import shipped_weights
from padartha.model import Model
from padartha.text.passages import GivenSentence, group_sentences
from padartha.wordnet.categories import Category, class_roots, iwn_categories
from padartha.wordnet.draft import RELATED

POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV", "p": "ADP", ".": "PUNCT"}


class Word(NamedTuple):
    lemma: str
    pos: str = "n"
    sense: int = 0

    @property
    def entry(self):
        return self.lemma, self.pos


@dataclass
class World:
    """`rows` are those of `miniature.draft_of`, and `related` lists other relations."""

    rows: list
    categories: list = field(default_factory=lambda: list(iwn_categories()))
    related: list = field(default_factory=list)
    language: str = "xx"

    def __post_init__(self):
        self.pos = {row[0]: row[1] for row in self.rows}
        self.members = {row[0]: row[2].split() for row in self.rows}
        self.category = {row[0]: row[3].split()[0] for row in self.rows if row[3]}
        self.hypernym = {row[0]: row[4] for row in self.rows}
        self.gloss = {row[0]: row[5] for row in self.rows}
        self.senses = {}
        for synset in sorted(self.pos):
            for lemma in self.members[synset]:
                self.senses.setdefault((lemma, self.pos[synset]), []).append(synset)

    def draft(self):
        draft = draft_of(self.rows, self.categories)
        for one, other in self.related:
            draft.synsets[f"iwn:{one}"].relations.append((RELATED, f"iwn:{other}"))
        return draft

    @cached_property
    def model(self):
        return build_model("mini", self.language, self.draft(), shipped_weights("imported"))

    def path(self, synset):
        """The ids of its category and those above, from the part of speech down."""
        parents = {node.id: node.parent for node in self.categories}
        path = [self.category[synset]]
        while parents[path[0]]:
            path.insert(0, parents[path[0]])
        return path

    def chain(self, synset):
        """Its hypernyms from the top down, then itself."""
        return [*self.chain(self.hypernym[synset]), synset] if synset else []


def random_world(seed, own_tree=True):
    rng = random.Random(seed)
    categories, nodes = class_roots() if own_tree else list(iwn_categories()), {}
    for letter, root, usual in zip(
        "nvar", class_roots(), ("6 10 11 20 25 27 30 52", "169 141", "211 96", "95 93"), strict=True
    ):
        nodes[letter] = [root.id] if own_tree else usual.split()
        for n in range((9 if letter == "n" else 4) * own_tree):
            categories.append(Category(f"{letter}{n}", rng.choice(nodes[letter]), f"{letter}{n}"))
            nodes[letter].append(f"{letter}{n}")
    lemmas = [consonant + vowel + "z" for consonant in "bdgk" for vowel in "aeiou"]
    rows = []
    for number, letter in enumerate("n" * 26 + "v" * 7 + "a" * 4 + "r" * 4, 1):
        words = {"n": lemmas[:16], "v": lemmas[13:18], "a": lemmas[17:], "r": lemmas[:3]}[letter]
        above = [row[0] for row in rows if row[1] == letter]
        rows.append(
            (
                number,
                letter,
                " ".join(rng.sample(words, rng.choice([1, 1, 2]))),
                rng.choice(nodes[letter][own_tree:]),
                rng.choice([0, *above[-6:]]),
                " ".join(rng.sample(lemmas, 2)),
            )
        )
    related = [tuple(rng.sample(range(1, len(rows) + 1), 2)) for _ in range(6)]
    return World(rows, categories, related)


def random_corpus(world, seed, paragraphs=12):
    """Paragraphs of sentences of words. Some are unknown, unmarked or not content words."""
    rng = random.Random(seed)
    entries = list(world.senses)
    others = [Word("om", "p"), Word("um", "p"), Word(",", "."), Word("zzz"), Word("yyy", "v")]

    def word():
        if rng.random() < 0.2:
            return rng.choice(others)
        entry = rng.choices(entries, [1 / (n + 3) for n in range(len(entries))])[0]
        return Word(*entry, rng.choice(world.senses[entry]) if rng.random() < 0.9 else 0)

    return [
        [[word() for _ in range(rng.randint(1, 9))] for _ in range(rng.randint(1, 4))]
        for _ in range(paragraphs)
    ]


def corpus_of(*paragraphs):
    """Each is written as `word word/v word:3 | next sentence`, where 3 is a marked synset."""

    def word(text):
        rest, _, sense = text.partition(":")
        lemma, _, pos = rest.partition("/")
        return Word(lemma, pos or "n", int(sense or 0))

    return [[list(map(word, s.split())) for s in text.split("|")] for text in paragraphs]


def sentences_of(corpus):
    return [sentence for paragraph in corpus for sentence in paragraph]


def words_of(corpus):
    return [word for sentence in sentences_of(corpus) for word in sentence]


def as_conllu(corpus):
    """Each paragraph is a document."""
    lines = []
    for number, paragraph in enumerate(corpus):
        lines.append(f"# newdoc id = d{number}")
        for sentence in paragraph:
            for n, (lemma, pos, sense) in enumerate(sentence, 1):
                misc = f"Sense=iwn:{sense}" if sense else "_"
                lines.append("\t".join([str(n), lemma, lemma, POS[pos], *"_____", misc]))
            lines.append("")
    return "\n".join(lines) + "\n"


def as_cfilt(corpus):
    return "".join(
        f"ctx_{number}\n"
        + " ".join(
            f"{w.lemma}#{w.lemma}#{w.pos if w.pos in 'nvar' else 'u'}#w{n}#{w.sense}"
            for n, w in enumerate(sentence, 1)
        )
        + "\n"
        for number, sentence in enumerate(sentences_of(corpus), 1)
    )


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def trained(folder, base, corpus, method, **settings):
    """A new model in `folder`, by the public call."""
    name = f"{method}{len(list(folder.iterdir()))}"
    file = written(folder / f"{name}.conllu", as_conllu(corpus))
    return Model.open(padartha.train(file, folder / name, base=base, method=method, **settings))


def given(corpus):
    return [
        GivenSentence(
            [w.lemma for w in sentence],
            [w.lemma for w in sentence],
            [POS[w.pos] for w in sentence],
            new_paragraph=n == 0,
        )
        for paragraph in corpus
        for n, sentence in enumerate(paragraph)
    ]


def tagged(model, corpus, **options):
    return padartha.load(model, **options).tag_sentences(given(corpus)).tokens


def number(sense_id):
    return sense_id and int(sense_id.partition(":")[2])


def chosen(model, corpus, **options):
    return [number(token.sense) for token in tagged(model, corpus, **options)]


def probabilities(model, corpus, **options):
    """For each word, its senses' probabilities before any rounding; empty for an unknown word."""
    (passage,) = group_sentences(given(corpus))
    decision = padartha.load(model, **options).label(passage).decision
    found = [[] for _ in words_of(corpus)]
    for row, token in enumerate(decision.candidates.token):
        found[token] = decision.scores.probability[decision.candidates.span(row)].tolist()
    return found


def run(*arguments):
    """What a command prints. Our own errors are raised."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def files_of(model):
    return {path.name: path.read_bytes() for path in model.folder.glob("*.npy")}


# A bank is a shore (1) or a lender (2); a bat is a club (5) or an animal (6).
RIVER = World(
    [
        (1, "n", "bank shore", "37", 0, "land beside a river"),
        (2, "n", "bank lender", "27", 0, "a house that keeps money"),
        (3, "n", "river", "37", 0, "flowing water"),
        (4, "n", "money", "27", 0, "coins and notes"),
        (5, "n", "bat club", "27", 0, "a stick"),
        (6, "n", "bat", "11", 8, "it flies at night"),
        (7, "n", "farmer", "20", 8, "one who tills"),
        (8, "n", "creature", "10", 0, "a living thing"),
        (9, "v", "run", "169", 0, "move fast"),
        (10, "v", "run manage", "141", 0, "be in charge"),
    ]
)

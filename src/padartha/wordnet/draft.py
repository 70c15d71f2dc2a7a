"""A wordnet as plain objects: what every reader fills, and what is compiled to arrays."""

from collections import Counter
from dataclasses import dataclass, field

from padartha.wordnet.categories import Category

HYPERNYM, HYPONYM, RELATED = range(3)
IWN, PWN30, ILI = "iwn", "pwn30", "ili"


@dataclass(slots=True)
class Synset:
    word_class: int | None = None
    members: list[str] = field(default_factory=list)
    gloss: str = ""
    examples: list[str] = field(default_factory=list)
    borrowed_gloss: str = ""  # in another language; shown where there is no gloss
    categories: list[str] = field(default_factory=list)
    relations: list[tuple[int, str]] = field(default_factory=list)
    animacy: int = 0  # where the categories do not say
    usage: float = 0  # how often a linked wordnet's corpus marks it

    def add_members(self, words: list[str]) -> None:
        cleaned = (" ".join(word.replace("_", " ").split()).strip(' "।') for word in words)
        known = dict.fromkeys([*self.members, *cleaned])
        self.members = [word for word in known if word not in ("", "null", "GAP!", "PSEUDOGAP!")]


@dataclass
class Draft:
    """`inventory` names the space of synset ids; wordnets that share one are linked."""

    inventory: str
    categories: list[Category]
    synsets: dict[str, Synset] = field(default_factory=dict)
    # The index: a lemma and word class, and its synsets in sense order.
    sense_order: dict[tuple[str, int], list[str]] = field(default_factory=dict)
    # Other names for a sense: Princeton's sense keys, by lemma and synset.
    sense_keys: dict[tuple[str, str], str] = field(default_factory=dict)
    irregular: dict[tuple[str, int], str] = field(default_factory=dict)
    licence: str = ""
    skipped: Counter[str] = field(default_factory=Counter)

    def synset(self, synset_id: str) -> Synset:
        if synset_id not in self.synsets:
            self.synsets[synset_id] = Synset()
        return self.synsets[synset_id]


def full_id(inventory: str, name: str) -> str:
    """A synset id in our spelling, from the ways that corpora and lexicons write it."""
    prefix, colon, local = name.rpartition(":")
    if inventory == IWN and local.isdecimal() and (prefix.endswith("wn") or not colon):
        return f"{IWN}:{local.lstrip('0')}"
    if local.endswith("-s") and local[:-2].isdecimal():
        local = local[:-1] + "a"
    return f"{prefix if colon else inventory}:{local}"

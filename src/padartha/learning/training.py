"""One training run: from a base model and a corpus to a new model."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from padartha.errors import InputError
from padartha.learning.adaptation import Domain
from padartha.learning.collocate_training import CollocateSettings, train_collocates
from padartha.learning.context_training import learn_context
from padartha.learning.statistics import SELF_LABELLED, Observed, count_senses
from padartha.marked import Examples, count_marked, examples_in
from padartha.methods import TRAINED_METHODS
from padartha.methods.graph.parameters import Parameters
from padartha.model import Model
from padartha.progress import notices, track
from padartha.tagger import Tagger
from padartha.text.passages import Passage


@dataclass(frozen=True)
class Training:
    method: str = "context"
    collocates: CollocateSettings = field(default_factory=CollocateSettings)
    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.method not in TRAINED_METHODS:
            raise InputError(
                f'"{self.method}" is not trained. Choose from: {", ".join(TRAINED_METHODS)}.'
            )

    @classmethod
    def like(cls, model: Model, method: str | None) -> Training:
        """With the settings that the model was trained with. By default, its own method."""
        method = method or model.manifest["method"]
        settings = model.manifest.get("collocates", {}).get(method, {})
        return cls(method, CollocateSettings(**settings))

    def run(
        self, base: Tagger, passages: Iterable[Passage], is_marked: bool, scratch: Path
    ) -> Model:
        """The model may map files in `scratch`, so use or save it before removing that."""
        model = base.model.with_facts(method=self.method)
        if self.method in ("fscl", "hscl"):
            tables = train_collocates(
                base, passages, self.method, self.collocates, scratch,
                supervised=is_marked, jobs=self.jobs, scheduler=self.scheduler,
            )  # fmt: skip
            text = "sense-marked" if is_marked else "raw"
            return model.with_parts(**{self.method: tables}).with_facts(
                f"{self.method} learned from {text} text.",
                collocates=model.manifest.get("collocates", {})
                | {self.method: asdict(self.collocates)},
            )
        if is_marked:
            return self._from_marks(model, base, passages)
        domain = Domain(base, passages, self.jobs, self.scheduler)
        if not domain.expected.any():
            raise InputError(f"The corpus has no word of the wordnet of {model.name}.")
        model = model.with_parts(
            parameters=Parameters.of(model.wordnet, domain.counter.statistics())
        )
        if self.method == "context":
            model = model.with_parts(context=domain.context()).with_facts(
                "Adapted to raw text, with no labels."
            )
        return model.with_facts(SELF_LABELLED)

    def _from_marks(self, model: Model, base: Tagger, passages: Iterable[Passage]) -> Model:
        batches = list(map(base.analyser, track(passages, "Reading passages")))
        examples = list(examples_in(batches))
        words = sum(len(example.candidates) for example in examples)
        if not words:
            raise InputError(
                f"None of the corpus's marked senses is in the wordnet of {model.name}."
            )
        notices.info("Learning from %s marked words.", f"{words:,}")
        if left_out := sum(map(count_marked, batches)) - words:
            notices.info(
                "Left out %s marked words that %s does not list with their marked sense. "
                "`padartha lookup WORD` shows a word's ids, and --lexicon adds others.",
                f"{left_out:,}",
                base.model.name,
            )
        if self.method == "context":
            model = model.with_parts(context=learn_context(model, examples))
            # A few marks improve `context`, but would be a poor swap for the base's parameters.
            if model.has("parameters"):
                return model.with_facts(f"context learned from {words:,} marked words.")
        note = f"{self.method} learned from {words:,} marked words."
        return model.with_parts(parameters=marked_parameters(model, examples)).with_facts(note)


def marked_parameters(model: Model, examples: Iterable[Examples]) -> Parameters:
    counter = count_senses(model.wordnet, map(Observed.marked, examples))
    return Parameters.of(model.wordnet, counter.statistics())

"""Training a model on a user's corpus."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from padartha import files
from padartha.api.loading import ModelLike, Paths, as_paths, load
from padartha.errors import InputError
from padartha.files import PathLike
from padartha.formats.reading import open_inputs
from padartha.learning.collocate_training import CollocateSettings
from padartha.learning.training import Training
from padartha.model import Model
from padartha.progress import notices
from padartha.tagger import Tagger
from padartha.text.passages import Passage
from padartha.wordnet.graph import with_hypernym_categories


def train(
    corpus: Paths,
    output: PathLike,
    *,
    base: ModelLike | None = None,
    method: str = "context",
    raw: bool = False,
    template: int = 1,
    window: int = 10,
    scoring: str = "siblings",
    hypernyms: bool = False,
    input_format: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    lexicon: Paths | None = None,
    wx: bool = False,
    wrapped: bool = False,
    any_language: bool = False,
) -> Path:
    """Learn from raw or sense-marked text, over a base model, and write a new model folder.

    `raw` ignores marked senses. `hypernyms` makes the hypernym tree the new model's categories.
    """
    training = Training(method, CollocateSettings(template, window, scoring), jobs, scheduler)
    files.refuse_existing(output)
    paths = as_paths(corpus)
    if not paths or any(
        p == files.STANDARD_INPUT
        or (os.path.exists(p) and not (os.path.isfile(p) or os.path.isdir(p)))
        for p in paths
    ):
        raise InputError(
            "Training reads its corpus more than once, so give files or folders, not a pipe."
        )
    sample = next(
        (text for source in open_inputs(paths, input_format) if (text := source.sample().strip())),
        "",
    )
    if not sample:
        raise InputError(f"The corpus is empty: {', '.join(map(str, paths))}.")
    loaded = load(
        base,
        sample=sample,
        method="context",
        lexicon=lexicon,
        wx=wx,
        wrapped=wrapped,
        any_language=any_language,
    )
    model = _over_hypernyms(loaded.model) if hypernyms else loaded.model
    tagger = Tagger(model.in_memory() if scheduler else model, loaded.options)
    is_marked = not raw and _is_marked(paths, input_format)

    if not is_marked and not raw:
        notices.info("The corpus has no marked senses, so it is learned from as raw text.")

    def passages() -> Iterator[Passage]:
        for source in open_inputs(paths, input_format):
            source.check_language(tagger.check_language)
            yield from source.passages(wrapped)

    # Beside the output, as the system's temporary folder is often held in memory.
    with files.writing(output):
        Path(output).parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(
            ".partial", ".", Path(output).parent, ignore_cleanup_errors=True
        ) as scratch:
            trained = training.run(tagger, passages(), is_marked, Path(scratch))
            trained.with_facts(name=Path(output).name).save(output)
    new_notes = [n for n in trained.manifest["notes"] if n not in model.manifest["notes"]]
    notices.info("Wrote %s. %s", output, " ".join(new_notes))
    return Path(output)


def _is_marked(paths: list[PathLike], input_format: str | None) -> bool:
    plain = marked = None
    for source in open_inputs(paths, input_format):
        if source.format == "text":
            plain = source.name if source.opening.strip() else plain
        elif not marked and any(any(s.senses or ()) for s in source.sentences()):
            marked = source.name
    if plain and marked:
        raise InputError(
            f"{marked} is sense-marked and {plain} is raw text. Train on the raw text first, then "
            "on the marked text with the result as --base; or add --raw to ignore the marks."
        )
    return bool(marked)


def _over_hypernyms(model: Model) -> Model:
    """Tables that name the old tree's nodes go with it."""
    wordnet = with_hypernym_categories(model.wordnet)
    if wordnet.tree.paths.shape[1] < 2:
        raise InputError(
            f"{model.name} has no hypernym relations. `padartha project` gives it its hub's."
        )
    changed = model.with_parts(wordnet=wordnet, guesser=None, fscl=None, hscl=None)
    return changed.with_facts("Its categories are the hypernym tree.")

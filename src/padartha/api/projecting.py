"""Projecting one model into another language, and comparing and aligning models."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from padartha import files
from padartha.api.loading import ModelLike
from padartha.catalog.store import open_model
from padartha.errors import InputError
from padartha.files import PathLike
from padartha.learning.comparison import Comparison, compare_models
from padartha.learning.linked_models import link_wordnet, project_model
from padartha.multidict import MultiDict, Translation
from padartha.progress import notices, steps
from padartha.wordnet.linking import as_draft


def project(
    source: ModelLike,
    target: ModelLike,
    output: PathLike,
    *,
    links: PathLike | None = None,
    parallel: tuple[PathLike, PathLike] | None = None,
) -> Path:
    """Write a model with the target's words, and the source's structure and parameters.

    `links` is a file of word cross-links. `parallel` is text aligned by line, the source's first.
    """
    files.refuse_existing(output)
    hub, own = open_model(source), open_model(target)
    if hub.manifest.get("partial"):
        raise InputError(
            f"{hub.name} has no wordnet. Run `padartha download hi`, and use --source hi."
        )
    with steps("Projecting", 2) as done:
        lines = _aligned_lines(*parallel) if parallel else None
        linked = link_wordnet(
            hub,
            as_draft(own.wordnet, words=True),
            own.language.code,
            links,
            lines,
            sources=own.manifest["sources"],
        )
        done()
        project_model(hub, *linked).with_facts(name=Path(output).name).save(output)
    notices.info("Wrote %s.", output)
    return Path(output)


def _aligned_lines(first: PathLike, second: PathLike) -> Iterator[tuple[str, str]]:
    for one, other in zip_longest(
        files.read_lines(first), files.read_lines(second), fillvalue=None
    ):
        if one is not None and other is not None:
            yield one, other
        elif (one or other or "").strip():
            raise InputError(
                f"{first} and {second} differ in length. Parallel text is aligned by line."
            )


def compare(first: ModelLike, second: ModelLike) -> Comparison:
    """KL divergence and Spearman correlation between two models' sense distributions."""
    return compare_models(open_model(first), open_model(second))


def dictionary(model: ModelLike, other: ModelLike) -> Iterator[Translation]:
    """A bilingual dictionary: each word in each sense, with its weighted counterparts."""
    return iter(MultiDict(open_model(model), open_model(other)))

"""Building a whole model for a linked wordnet out of a source model."""

from collections.abc import Iterable
from typing import Any

from padartha.analysis.analyser import Analyser
from padartha.building import build_model
from padartha.files import PathLike
from padartha.learning.projection import Projection, parallel_evidence
from padartha.methods.context.weights import shipped_weights
from padartha.model import Model
from padartha.text.keys import keys_for
from padartha.wordnet.crosslinks import CrossLinks, infer_links, read_links
from padartha.wordnet.draft import Draft
from padartha.wordnet.linking import inherit


def link_wordnet(
    source: Model,
    own: Draft,
    language: str,
    links_file: PathLike | None = None,
    parallel: Iterable[tuple[str, str]] | None = None,
    **facts: Any,
) -> tuple[Model, CrossLinks]:
    """A plain model with the source's structure, and its links. `parallel` is source first."""
    inventory = source.wordnet.inventory
    target = build_model(
        language,
        language,
        inherit(own, source.wordnet),
        shipped_weights("projected", f"projected-{inventory}", f"projected-{inventory}-{language}"),
        **facts,
    )
    keys = keys_for(target.language), keys_for(source.language)
    given = read_links(links_file, target.wordnet, source.wordnet, keys) if links_file else []
    together = None
    if parallel is not None:
        mine, theirs = (Analyser(model.language, model.wordnet) for model in (target, source))
        together = parallel_evidence(mine, theirs, ((b, a) for a, b in parallel))
    return target, infer_links(target.wordnet, source.wordnet, given, together)


def project_model(source: Model, target: Model, links: CrossLinks) -> Model:
    projection = Projection(source, target, links)
    return target.with_parts(
        context=projection.tables(target.manifest["weights"]),
        parameters=projection.parameters(),
        links=links,
    ).with_facts(
        " ".join([f"Projected from {source.name}.", *source.manifest["notes"]]),
        sources=target.manifest["sources"] + source.manifest["sources"],
        linked=[target.wordnet.checksum, source.wordnet.checksum],
    )

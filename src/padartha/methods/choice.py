"""The method that goes with each name."""

from collections.abc import Collection

from padartha.errors import InputError
from padartha.methods import METHODS
from padartha.methods.collocates.method import Collocates
from padartha.methods.context.method import Context
from padartha.methods.graph.iwsd import Iwsd
from padartha.methods.graph.pagerank import PageRank
from padartha.methods.lesk import Lesk
from padartha.methods.scores import FirstSense, Method
from padartha.model import Model


def make_method(model: Model, name: str, k: float = 0, without: Collection[str] = ()) -> Method:
    if name not in METHODS:
        raise InputError(f'There is no method "{name}". Choose from: {", ".join(METHODS)}.')
    if k and name not in ("fscl", "hscl"):
        raise InputError(
            f"--k is the threshold of fscl and hscl. With {name}, use --min-confidence."
        )
    if without and name not in ("iwsd", "pagerank"):
        raise InputError(f"--without switches off terms of iwsd and pagerank, not of {name}.")
    match name:
        case "first-sense":
            return FirstSense()
        case "lesk":
            return Lesk(model)
        case "fscl" | "hscl":
            return Collocates(model, name, k)
        case "iwsd":
            return Iwsd(model, name, without)
        case "pagerank":
            return PageRank(model, name, without)
    return Context(model)

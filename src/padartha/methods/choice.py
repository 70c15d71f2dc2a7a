"""The method that goes with each name."""

from collections.abc import Collection

from padartha.errors import InputError
from padartha.methods import METHODS
from padartha.methods.context.method import Context
from padartha.methods.lesk import Lesk
from padartha.methods.scores import FirstSense, Method
from padartha.model import Model


def make_method(model: Model, name: str, k: float = 0, without: Collection[str] = ()) -> Method:
    if name not in METHODS:
        raise InputError(f'There is no method "{name}". Choose from: {", ".join(METHODS)}.')
    if name == "first-sense":
        return FirstSense()
    return Lesk(model) if name == "lesk" else Context(model)

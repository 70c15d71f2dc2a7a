"""Builds the `hi-core` model from the lexicon whenever the package is built or installed."""

import shutil
import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CoreModelHook(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, str(Path(self.root) / "src"))
        from padartha.catalog.core import build_core
        from padartha.catalog.store import BUILT_IN, CORE

        model = build_core()
        shutil.rmtree(BUILT_IN, ignore_errors=True)
        model.save(BUILT_IN / CORE)

"""Stores a miniature model of the present format, which later versions are tested on.

Run it once for each new format: python tests/wordnets/store_model.py
"""

import shutil
import tempfile
from pathlib import Path

import wordnet_files as mini

import padartha
from padartha.model import FORMAT

if __name__ == "__main__":
    name = f"format-{FORMAT}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = mini.write(Path(scratch), {"eta.xml": mini.LMF})
        padartha.import_wordnet(folder / "eta.xml", "eo", folder / name)
        shutil.make_archive(str(Path(__file__).with_name(name)), "zip", folder, name)

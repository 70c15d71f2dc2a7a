"""Every command and Python example in the guides runs, in order, in an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

GUIDES = sorted((Path(__file__).parents[2] / "docs/guides").glob("*.md"))
BLOCK = re.compile(
    r"^```(sh|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)


@pytest.mark.parametrize("guide", GUIDES, ids=lambda path: path.stem)
def test_guide(guide, tmp_path, data, downloaded):
    text = guide.read_text("utf-8")
    (home := tmp_path / "home").mkdir()
    for name in set(re.findall(r"padartha download (\w+)", text)):
        (home / name).symlink_to(downloaded(name))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {
        "PADARTHA_HOME": str(home),
        "PADARTHA_DATA": str(data),
        "PATH": path,
    }
    blocks = BLOCK.findall(text)
    assert blocks
    for language, code, shown in blocks:
        runner = ["bash", "-eu", "-c"] if language == "sh" else [sys.executable, "-c"]
        done = subprocess.run(
            [*runner, code], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        assert " ".join(shown.split()) in " ".join(done.stdout.split())

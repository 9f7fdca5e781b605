#!/usr/bin/env python3
"""Follows the tutorial and the pages on rules and proofs word for word, in empty folders: follow_tutorial.py BUILD

A block after "Save this as `NAME`:" is saved, a block of `sh` is run, and one of `text` must be in what that printed.
Without FileCheck, the commands that feed it still run. Without z3, the pages that show its proofs are left out.
"""

import glob
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
BLOCK = re.compile(r"(?:Save this as `(\S+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def follow(page, folder):
    os.environ["PATH"] += "".join(os.pathsep + each for each in glob.glob("/usr/lib/llvm-*/bin"))
    printed = ""
    for name, language, text in BLOCK.findall(page.read_text()):
        if name:
            (folder / name).write_text(text)
        elif language == "sh":
            commands = text if shutil.which("FileCheck") else re.sub(r" \| FileCheck.*", "", text)
            for command in commands.splitlines():
                run = subprocess.run(
                    ["bash", "-o", "pipefail", "-c", command], cwd=folder, capture_output=True, text=True
                )
                printed = run.stdout + run.stderr
                assert run.returncode == 0, f"{command}\n{printed}"
        else:
            assert language == "text", f"the tutorial does not say what to do with\n{text}"
            assert text in printed, f"expected\n{text}in\n{printed}"
    assert printed, "the tutorial has no commands"


build = Path(sys.argv[1]).resolve()
os.environ["PATH"] = f"{build / 'bin'}{os.pathsep}{os.environ['PATH']}"
for page in ["tutorial.md", *(["rules.md", "checking.md"] if shutil.which("z3") else [])]:
    with tempfile.TemporaryDirectory() as scratch:
        for each in ("minir", "poly"):
            Path(scratch, each).mkdir()
        Path(scratch, "minir/build").symlink_to(build)
        follow(DOCS / page, Path(scratch, "poly"))

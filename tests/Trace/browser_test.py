#!/usr/bin/env python3
"""Tests the page that --trace writes, in headless Chromium.

Usage: browser_test.py MINIR_OPT [SCREENSHOT.png]

The browser is $CHROMIUM or the first on PATH; without one the exit status is 77, which ctest counts as skipped.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import urllib.parse
from pathlib import Path

HERE = Path(__file__).resolve().parent
BROWSERS = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
BROWSER = next(filter(None, map(shutil.which, BROWSERS)), None)
FUSE = "--linalg-fuse-elementwise-ops"


def run(*command, stdin=None):
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True, timeout=120).stdout


def browse(url, *flags):
    offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        return run(
            BROWSER,
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            f"--user-data-dir={profile}",
            "--window-size=1600,900",
            *offline,
            *as_root,
            *flags,
            url,
        )


def trace(directory, source, *passes):
    """The page, and the IR that minir-opt printed."""
    page = Path(directory) / "trace.html"
    return page, run(MINIR_OPT, HERE / source, f"--trace={page}", *passes)


def explore(source, *passes):
    """The report of checks.js, and the IR that minir-opt printed."""
    with tempfile.TemporaryDirectory() as directory:
        page, output = trace(directory, source, *passes)
        page.write_text(page.read_text() + f"<script>{(HERE / 'checks.js').read_text()}</script>")
        report = re.search(r"<body[^>]*>(%7B[^<]*)", browse(page.as_uri(), "--dump-dom"))
    assert report, "the page's script failed"
    return json.loads(urllib.parse.unquote(report[1])), output


def reprint(text):
    return run(MINIR_OPT, stdin=text)


class Fusion(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.report, cls.output = explore("layer.mlir", FUSE)
        cls.steps = cls.report["forwards"]

    def test_the_steps_lead_through_valid_ir_from_input_to_output(self):
        texts = [reprint(step["ir"]) for step in self.steps]
        self.assertEqual(texts[0], reprint((HERE / "layer.mlir").read_text()))
        self.assertEqual(texts[-1], self.output)
        self.assertEqual(len(set(texts)), len(texts))

    def test_going_back_shows_the_same(self):
        self.assertEqual(self.report["backwards"], self.steps)

    def test_a_step_shows_its_pattern_diff_and_graphs(self):
        step = self.steps[1]
        self.assertEqual(step["name"], "FuseElementwiseOps")
        self.assertEqual(step["removedLines"].count("linalg.generic"), 2)
        self.assertEqual(step["addedLines"].count("linalg.generic"), 1)
        self.assertEqual((step["removedNodes"], step["addedNodes"]), ("addf\nmulf", "addf mulf"))
        self.assertEqual(step["numEdges"], 5)

    def test_the_list_and_the_keys(self):
        self.assertEqual(self.report["clicked"], self.steps[1])
        self.assertEqual(self.report["allLines"]["numLines"], len(self.steps[1]["ir"].splitlines()))
        self.assertEqual(self.report["filtered"]["listed"], ["FuseElementwiseOps"] * 2)
        self.assertEqual(self.report["filtered"]["addedNodes"], "addf mulf maximumf")
        self.assertEqual(self.report["unfiltered"]["listed"], [step["name"] for step in self.steps])


class OtherInputs(unittest.TestCase):
    def test_text_from_the_input_stays_text(self):
        report, output = explore("hostile.mlir", "--canonicalize", "--cse")
        self.assertFalse(report["injected"])
        self.assertEqual([step["name"] for step in report["forwards"]], ["input", "fold", "cse"])
        self.assertIn("</script><script>window.injected=1</script>", report["forwards"][1]["removedLines"])
        self.assertEqual(reprint(report["forwards"][-1]["ir"]), output)

    def test_blocks_and_branches(self):
        report, output = explore(
            "../Dialect/ControlFlow/canonicalize.mlir", "--canonicalize", "--allow-unregistered-dialect"
        )
        last = run(MINIR_OPT, "--allow-unregistered-dialect", stdin=report["forwards"][-1]["ir"])
        self.assertEqual(last, output)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    if not BROWSER:
        print("skipped: no Chromium on PATH")
        sys.exit(77)
    MINIR_OPT = sys.argv[1]
    if len(sys.argv) == 3:
        with tempfile.TemporaryDirectory() as scratch:
            browse(trace(scratch, "layer.mlir", FUSE)[0].as_uri() + "#1", f"--screenshot={sys.argv[2]}")
    unittest.main(argv=sys.argv[:1])

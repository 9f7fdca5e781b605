"""The tools as processes: their descriptors, and what a signal leaves behind. MINIR_TOOLS is their folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

TOOLS = Path(os.environ["MINIR_TOOLS"]).resolve()
EMPTY_MODULE = "module {\n}\n\n"


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


def read_if_there(path: str) -> str:
    """A process's files vanish with it."""
    try:
        return Path(path).read_text()
    except OSError:
        return ""


class ProcessTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.empty = self.folder / "empty"
        self.empty.mkdir()

    def start(self, tool: str, program: str, *flags: str) -> subprocess.Popen[bytes]:
        (self.folder / "in.mlir").write_text(program)
        environment = {**os.environ, "TMPDIR": str(self.empty)}
        process = subprocess.Popen([TOOLS / tool, "in.mlir", *flags], cwd=self.folder, env=environment)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def test_an_open_descriptor_is_written_in_place(self) -> None:
        (self.folder / "link").symlink_to("/dev/stdout")
        for name in ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"):
            script = '{ echo before; echo "module {}" | "$0" -o "$1"; echo after; } > log'
            subprocess.run(["sh", "-c", script, TOOLS / "minir-opt", name], cwd=self.folder, check=True)
            self.assertEqual((self.folder / "log").read_text(), f"before\n{EMPTY_MODULE}after\n")

    def test_a_link_to_a_new_file_stays_a_link(self) -> None:
        (self.folder / "link").symlink_to("empty/new")
        self.assertEqual(self.start("minir-opt", "module {}", "-o", "link").wait(), 0)
        self.assertEqual((self.empty / "new").read_text(), EMPTY_MODULE)

    def test_a_signal_leaves_no_half_written_file(self) -> None:
        # The first part opens the output, and the second keeps the tool busy.
        program = "module {}\n// -----\n" + "arith.constant 1 : i32\n" * 1_000_000
        for number in (signal.SIGTERM, signal.SIGUSR1):
            tool = self.start("minir-opt", program, "--split-input-file", "-o", "empty/out")
            wait_until(lambda: os.listdir(self.empty))
            tool.send_signal(number)
            self.assertEqual((tool.wait(), os.listdir(self.empty)), (-number, []))

    def test_running_out_of_memory_is_an_error(self) -> None:
        script = 'ulimit -v 120000 && echo "module {}" | "$0" > /dev/null || exit 77; exec "$0" in.mlir'
        (self.folder / "in.mlir").write_text('module attributes {t.a = "' + "x" * 60_000_000 + '"} {}')
        tool = subprocess.run(
            ["sh", "-c", script, TOOLS / "minir-opt"], cwd=self.folder, capture_output=True, check=False
        )
        if tool.returncode == 77:
            self.skipTest("a sanitizer needs more address space")
        self.assertEqual((tool.returncode, b"not enough memory" in tool.stderr), (1, True))

    def test_running_out_of_memory_in_a_pass_is_an_error(self) -> None:
        script = 'ulimit -v 120000 && echo "module {}" | "$0" > /dev/null || exit 77; exec "$0" "$@"'
        loop = "affine.for %i = 0 to 1000000 { affine.store %x, %m[] : memref<i32> } "
        (self.folder / "in.mlir").write_text("func.func @f(%m: memref<i32>, %x: i32) {" + loop * 3 + "return }")
        command = ["sh", "-c", script, str(TOOLS / "minir-opt"), "in.mlir", "--affine-loop-unroll=unroll-full"]
        tool = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        if tool.returncode == 77:
            self.skipTest("a sanitizer needs more address space")
        self.assertEqual((tool.returncode, b"not enough memory" in tool.stderr), (1, True))

    def test_a_failure_of_compiled_code_is_seen_where_children_are_ignored(self) -> None:
        (self.folder / "in.mlir").write_text(
            'func.func @main() { %no = arith.constant false cf.assert %no, "too cold" return }'
        )
        tool = subprocess.run(
            [TOOLS / "minir-run", "--compile", "in.mlir"],
            cwd=self.folder,
            capture_output=True,
            check=False,
            preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
        )
        self.assertEqual((tool.returncode, b"assertion failed: too cold" in tool.stderr), (1, True))

    def end_while_running(self, number: signal.Signals) -> None:
        tool = self.start("minir-run", "func.func @main() { cf.br ^a ^a: cf.br ^a }", "--compile")

        def find_program() -> list[str]:
            children = read_if_there(f"/proc/{tool.pid}/task/{tool.pid}/children").split()
            return [pid for pid in children if read_if_there(f"/proc/{pid}/comm").startswith("program")]

        wait_until(find_program)
        program = find_program()[0]
        tool.send_signal(number)
        self.assertEqual(tool.wait(), -number)
        wait_until(lambda: not read_if_there(f"/proc/{program}/cmdline"))

    @unittest.skipUnless(shutil.which("cc"), "needs a C compiler")
    def test_a_signal_ends_the_compiled_program_too(self) -> None:
        self.end_while_running(signal.SIGTERM)
        self.assertEqual(os.listdir(self.empty), [])
        self.end_while_running(signal.SIGKILL)


if __name__ == "__main__":
    unittest.main()

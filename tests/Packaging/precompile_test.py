#!/usr/bin/env python3
"""Try scripts/cmake/precompile on small stand-ins for minir's headers. $CXX is the compiler, and $CXX_ID its kind."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from random import Random

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/cmake/precompile"
CXX, CXX_ID = os.environ.get("CXX", "c++"), os.environ.get("CXX_ID", "GNU")

# What each header means depends on what came before it, and the end of each source shows what it has met.
LIBRARY = """#pragma once
#ifdef EARLY
#define SAW_{0} 2
#else
#define SAW_{0} (sizeof(pick(0)) + 2)
#endif
char pick(long);
inline constexpr int saw{0} = SAW_{0};
"""
REPORT = "".join(f"#ifdef SAW_{name}\nint report{name} = saw{name};\n#endif\n" for name in "ABC")
LINES = [
    "#include <minir/A.h>",
    '  #  include "minir/B.h" // A remark.',
    "#include <mlir/C.h>",
    '#include "First.h"',
    '#include "Second.h"',
    "#include <stddef.h>",
    "#define EARLY",
    "/* */ #define EARLY",
    "#ifndef EARLY\n#define EARLY\n#endif",
    "int pick(int);",
    "/* #include <minir/C.h>\n#include <minir/B.h>\n*/",
    "/* // */ int pick(int);",
    "// It goes on: \\\n#include <minir/C.h>",
    "#if 0\n#include <minir/A.h>\n#endif",
    "#ifdef ABSENT\n#include <minir/B.h>\n#else\n#include <minir/C.h>\n#endif",
    "",
]


class PrecompileTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="pre compile ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.cache = self.folder / "cache"
        for name in "ABC":
            self.write(f"include/minir/{name}.h", LIBRARY.format(name))
        self.write("include/mlir/C.h", "// Forwards.\n#include <minir/C.h>\n")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def compile(self, *flags: str, is_plain: bool = False) -> bytes:
        launcher = [] if is_plain else [SCRIPT, self.cache, CXX_ID]
        output = self.folder / ("plain.o" if is_plain else "main.o")
        files = ["-MD", "-MT", output, "-MF", self.folder / "main.d", "-o", output, "-c", self.folder / "main.cpp"]
        command = [*launcher, CXX, "-std=c++20", "-w", "-isystem", self.folder / "include", *flags, *files]
        subprocess.run(command, check=True)
        return output.read_bytes()

    def count_precompiled(self) -> int:
        return len(list(self.cache.glob("*.gch")))

    def test_random_files_compile_to_the_same_object(self) -> None:
        random = Random(1)
        for _ in range(60):
            end = random.choice(["\n", "\n", "\r\n"])

            def make_lines(lines: list[str]) -> str:
                return "".join(line + "\n" for line in random.choices(lines, k=random.randint(0, 4)))

            files = {
                "First.h": "#pragma once\n" + make_lines([line for line in LINES if "First" not in line]),
                "Second.h": f"#ifndef SECOND_H\n#define SECOND_H\n{make_lines(LINES)}#endif\n",
                "main.cpp": random.choice(["", "\ufeff"]) + make_lines(LINES[:6]) + make_lines(LINES) + REPORT,
            }
            for name, text in files.items():
                self.write(name, text.replace("\n", end))
            flags = random.choice([[], ["-DEARLY"]])
            self.assertEqual(self.compile(*flags), self.compile(*flags, is_plain=True), files)
        self.assertGreater(self.count_precompiled(), 8)

    def test_the_precompiled_header_is_read_in_place_of_the_text(self) -> None:
        self.write("main.cpp", "#include <mlir/C.h>\n" + REPORT)
        first = self.compile()
        self.assertIn("minir/C.h", (self.folder / "main.d").read_text())
        (made,) = self.cache.glob("*.gch")
        stamp = made.stat().st_mtime_ns
        self.assertEqual(self.compile(), first)
        self.assertEqual(made.stat().st_mtime_ns, stamp)
        made.with_suffix("").write_text("#error the text was read\n")
        os.utime(made)
        if CXX_ID == "GNU":  # Clang notices.
            self.assertEqual(self.compile(), first)

    def test_a_header_that_changes_is_precompiled_again_even_with_an_old_date(self) -> None:
        self.write("main.cpp", "#include <minir/A.h>\n" + REPORT)
        first = self.compile()
        self.write("include/minir/A.h", LIBRARY.format("A").replace("+ 2", "+ 3"))
        os.utime(self.folder / "include/minir/A.h", (1, 1))
        self.assertEqual(self.compile(), self.compile(is_plain=True))
        self.assertNotEqual(self.compile(), first)

    def test_a_file_without_minir_gets_nothing(self) -> None:
        self.write("main.cpp", "#include <stddef.h>\nint pick;\n")
        self.compile()
        self.assertEqual(self.count_precompiled(), 0)

    def test_beyond_a_few_only_an_edited_file_gets_a_header(self) -> None:
        self.write("main.cpp", "#include <minir/A.h>\n")
        for number in range(6):
            self.compile(f"-DNUMBER={number}")
        self.assertEqual(self.count_precompiled(), 4)
        os.utime(self.folder / "main.o", (1, 1))
        self.compile("-DNUMBER=5")
        self.assertEqual(self.count_precompiled(), 5)


if __name__ == "__main__":
    unittest.main()

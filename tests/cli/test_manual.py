"""The help, the manual and the demo say what the tool does."""

import re
import subprocess
import sys
import unittest

from tool import ROOT, TOOL, ToolTest

sys.path.append(str(ROOT / "scripts"))
import shell_samples

COMMANDS = ("test", "show", "trace", "scene", "query")


class Manual(ToolTest):
    def test_version_and_instruction_set(self):
        self.assertRegex(self.run_tool("--version").stdout, r"^hitmask \d+\.\d+\.\d+ \(\w+\)\n$")
        self.assertIn("(plain)", self.run_tool("--simd", "plain", "--version").stdout)
        self.assert_refused(["--simd", "abacus", "query"], "--simd")
        self.assert_refused(["query", "--simd=abacus"], "--simd")

    def test_no_command_or_a_wrong_one(self):
        self.assert_refused([], "usage", *COMMANDS)
        self.assert_refused(["qeury"], 'did you mean "query"')

    def test_examples_in_the_help(self):
        for words in (
            ["--help"],
            ["help", "scene"],
            *([command, "--help"] for command in COMMANDS),
        ):
            with self.subTest(words=words):
                examples = self.run_tool(*words).stdout.split("Examples:\n")[1]
                self.assertIsNone(shell_samples.problem_with(examples, None, TOOL, self.folder))

    def test_samples_run_and_draw_the_pages_pictures(self):
        for page in (ROOT / "docs" / "tool.md", ROOT / "docs" / "questions.md"):
            with self.subTest(page=page.name):
                self.assertEqual(shell_samples.problems_in(page, TOOL, self.folder), [])
                pictures = re.findall(r"\(pictures/(.*?)\)", page.read_text(encoding="utf-8"))
                self.assertTrue(pictures)
                for name in pictures:
                    self.assertTrue((self.folder / name).exists(), name)
                    self.assertTrue((page.parent / "pictures" / name).exists(), name)

    def test_demo(self):
        subprocess.run(
            ["scripts/demo", TOOL, self.folder], cwd=ROOT, check=True, stdout=subprocess.PIPE
        )
        self.assertEqual(len(list(self.folder.iterdir())), 6)


if __name__ == "__main__":
    unittest.main()

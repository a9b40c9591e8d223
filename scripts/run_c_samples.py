#!/usr/bin/env python3
"""Compile and run every C sample in the README and docs/. Usage: run_c_samples.py BUILD_FOLDER"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = re.compile(r"^```c\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMPILE = (
    "cc -std=c11 -Wall -Wextra -Werror sample.c $(pkg-config --cflags --libs hitmask-assets)"
    " -o sample && ./sample"
)


def main(build: str) -> int:
    passed = failed = 0
    with tempfile.TemporaryDirectory() as folder:
        install = ["cmake", "--install", build, "--prefix", folder]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        shutil.copytree(ROOT / "art", Path(folder, "art"))
        environment = {**os.environ, "PKG_CONFIG_PATH": f"{folder}/lib/pkgconfig"}
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
            for number, code in enumerate(SAMPLE.findall(page.read_text(encoding="utf-8")), 1):
                print(f"-- {page.name}, sample {number}", flush=True)
                Path(folder, "sample.c").write_text(code, encoding="utf-8")
                status = subprocess.call(COMPILE, shell=True, cwd=folder, env=environment)
                passed, failed = passed + (status == 0), failed + (status != 0)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)

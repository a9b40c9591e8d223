"""Builds the extension, which holds the whole core. The rest is in pyproject.toml."""

import re
import sysconfig
from glob import glob
from pathlib import Path

from setuptools import Extension, setup

CORE_FOLDERS = Path("src/folders.txt").read_text("utf-8").split()
FOLDERS = ["bindings/python/native", *(f"src/{name}" for name in CORE_FOLDERS)]
HEADER = "include/hitmask/hitmask.h"

MSVC_FLAGS = ["/std:c11", "/fp:precise", "/utf-8"]
# Fused multiply-adds round differently, and every platform must give the same bits.
GNU_FLAGS = ["-std=c11", "-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
GNU_FLAGS += ["-fvisibility=hidden", "-pthread"]
USES_MSVC = sysconfig.get_platform().startswith("win")


def files(pattern: str) -> list[str]:
    return sorted(path for folder in FOLDERS for path in glob(f"{folder}/{pattern}"))


core = Extension(
    "hitmask._core",
    sources=files("*.c"),
    depends=[HEADER, *files("*.h")],
    include_dirs=["include", "src"],
    # Exporting nothing keeps this copy apart from any other hitmask in the process.
    define_macros=[("HM_API", "")],
    extra_compile_args=MSVC_FLAGS if USES_MSVC else GNU_FLAGS,
    extra_link_args=[] if USES_MSVC else ["-pthread", "-lm"],
    py_limited_api=True,
)

setup(
    version=".".join(re.findall(r"#define HM_VERSION_\w+ (\d+)", Path(HEADER).read_text("utf-8"))),
    license="MIT",
    ext_modules=[core],
    options={
        "bdist_wheel": {"py_limited_api": "cp311"},
        "build": {"build_base": "build/python/setuptools"},
    },
)

"""Builds the extension, which holds the core and the reader. The rest is in pyproject.toml."""

import os
import re
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from glob import glob
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE_FOLDERS = Path("src/folders.txt").read_text("utf-8").split()
FOLDERS = ["bindings/python/native", *(f"src/{name}" for name in CORE_FOLDERS), "src/formats"]
HEADER = "include/hitmask/hitmask.h"

# Fused multiply-adds round differently, and every platform must give the same bits.
MSVC_FLAGS = ["/std:c11", "/fp:precise", "/FIno_contraction.h", "/utf-8"]
GNU_FLAGS = ["-std=c11", "-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]
GNU_FLAGS += ["-fvisibility=hidden", "-pthread"]
# GCC pairs an hm_vec's two registers by way of the stack, which stalls every call that takes one.
GNU_FLAGS += ["-fno-tree-slp-vectorize"]
USES_MSVC = sysconfig.get_platform().startswith("win")
# A free-threaded Python has no stable ABI, so its wheel serves that one version.
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))


def files(pattern: str) -> list[str]:
    return sorted(path for folder in FOLDERS for path in glob(f"{folder}/{pattern}"))


class ParallelBuild(build_ext):  # type: ignore[misc]  # setuptools has no types
    """Compiles one extension's files side by side, which setuptools does only for several."""

    def build_extensions(self) -> None:
        compile_files = self.compiler.compile

        def compile_each(sources: list[str], **options: Any) -> list[str]:
            def compile_one(source: str) -> str:
                return str(compile_files([source], **options)[0])

            # The first goes alone, since MSVC is set up on first use.
            first = compile_one(sources[0])
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return [first, *pool.map(compile_one, sources[1:])]

        self.compiler.compile = compile_each
        super().build_extensions()


core = Extension(
    "hitmask._core",
    sources=files("*.c"),
    depends=[*glob("include/hitmask/*.h"), *glob("src/*.h"), *files("*.h")],
    include_dirs=["include", "src"],
    # Exporting nothing keeps this copy apart from any other hitmask in the process.
    define_macros=[("HM_API", ""), *([("Py_GIL_DISABLED", "1")] if FREE_THREADED else [])],
    extra_compile_args=MSVC_FLAGS if USES_MSVC else GNU_FLAGS,
    extra_link_args=[] if USES_MSVC else ["-pthread", "-lm"],
    py_limited_api=not FREE_THREADED,
)

setup(
    version=".".join(re.findall(r"#define HM_VERSION_\w+ (\d+)", Path(HEADER).read_text("utf-8"))),
    license="MIT",
    ext_modules=[core],
    cmdclass={"build_ext": ParallelBuild},
    options={
        "bdist_wheel": {} if FREE_THREADED else {"py_limited_api": "cp311"},
        "build": {"build_base": "build/python/setuptools"},
    },
)

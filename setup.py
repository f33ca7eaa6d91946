"""Builds libgridc.so with make, and puts it into the Python package."""
import os
import re
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py
from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent


class BuildWithLibrary(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        if subprocess.call([ROOT / "scripts/packages.sh", "--only-name", "build"]) != 0:
            raise SystemExit("gridc needs the system packages that are named above")
        package = Path(self.build_lib, "gridc").resolve()
        make = ["make", "-C", str(ROOT), f"-j{os.cpu_count() or 1}"]
        subprocess.check_call([*make, "python-library", f"PYTHON_PACKAGE={package}"])


class PlatformWheel(bdist_wheel):  # type: ignore[misc]
    """The library is loaded by ctypes, so one wheel serves every Python on its platform."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.root_is_pure = False

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=re.findall(r"^VERSION := (\S+)", (ROOT / "Makefile").read_text(), re.MULTILINE)[0],
    cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": PlatformWheel},
)

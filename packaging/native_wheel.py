"""The build hook that puts the native program, and the libraries it needs, in the wheel.

The wheel holds no Python. It installs as `make install` does, below the environment's prefix,
with the libraries in lib/dbt-workflow/.
"""

from __future__ import annotations

import os
import platform
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY_FOLDER = "lib/dbt-workflow"
LIBRARY_NAME = re.compile(r"(?<=\0)lib[\w.+-]+\.so[.\d]+(?=\0)", re.ASCII)
# Every manylinux system has these, and a second copy would clash with DuckDB's and Python's.
SYSTEM_LIBRARY = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|util|resolv|pthread|gcc_s|stdc\+\+|z))\.so")


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True, env={**os.environ, "LC_ALL": "C"})


def install(root: Path, work: Path) -> Path:
    """Compiles the program, and gives the prefix that it is installed in."""
    # Unlike RUNPATH, RPATH also serves the libraries' own dependencies, so none needs patching.
    rpath = f"-Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../{LIBRARY_FOLDER}'"
    prefix = work / "prefix"
    settings = [f"BUILD={work}/build", f"PREFIX={prefix}", "DESTDIR=", f"LDFLAGS=-s {rpath}"]
    # A warning that a newer compiler adds must not stop a user's install.
    settings.append("CFLAGS=-O2 -Wno-error")
    try:
        subprocess.run(["make", f"-j{os.cpu_count()}", "install", *settings], cwd=root, check=True)
    except (OSError, subprocess.CalledProcessError) as failure:
        lines = (root / "requirements/debian-build.txt").read_text().splitlines()
        packages = " ".join(line.partition("#")[0].strip() for line in lines)
        raise SystemExit(
            f"error: cannot compile dbt-workflow: {failure}\n"
            f"hint: Install a wheel, or first run: sudo apt-get install {packages}"
        ) from None
    return prefix


def needed_libraries(program: Path) -> dict[str, Path]:
    """Maps the name of each library to bundle to its file."""
    # ldd misses those that the program opens with dlopen, but it holds their names too.
    names = set(LIBRARY_NAME.findall(program.read_bytes().decode("latin-1")))
    compiler = shlex.split(os.environ.get("CC", "cc"))
    libraries = {
        name: Path(output_of(*compiler, f"-print-file-name={name}").strip())
        for name in sorted(names)
        if not SYSTEM_LIBRARY.match(name)
    }
    for name, path in re.findall(r"(\S+) => (/.+) \(0x", output_of("ldd", *libraries.values())):
        if not SYSTEM_LIBRARY.match(name):
            libraries[name] = Path(path)
    return libraries


def licences(libraries: list[Path]) -> dict[str, Path]:
    """Debian's copyright file for each library's package, and the licence texts they refer to."""
    if not shutil.which("dpkg-query"):
        return {}
    patterns = [f"*/{library.resolve().name}" for library in libraries]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    packages = {line.partition(":")[0] for line in owners.stdout.splitlines()}
    files = {package: Path("/usr/share/doc", package, "copyright") for package in packages}
    files |= {f"common/{text.name}": text for text in Path("/usr/share/common-licenses").glob("*")}
    return {name: file for name, file in files.items() if file.is_file()}


def platform_tag(binaries: list[Path]) -> str:
    """Names the oldest glibc that runs them all."""
    versions = output_of("readelf", "--version-info", *binaries)
    minors = [int(minor) for minor in re.findall(r"\bGLIBC_2\.(\d+)", versions)]
    if "GLIBC_ABI_DT_RELR" in versions:
        minors.append(36)
    return f"manylinux_2_{max(minors)}_{platform.machine()}"


class NativeWheel(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.work = tempfile.TemporaryDirectory(prefix="dbt-workflow-")
        prefix = install(Path(self.root), Path(self.work.name))
        program = prefix / "bin/dbt-workflow"
        libraries = needed_libraries(program)
        (prefix / LIBRARY_FOLDER).mkdir(parents=True)
        for name, path in libraries.items():
            shutil.copy(path, prefix / LIBRARY_FOLDER / name)
        for name, path in licences(list(libraries.values())).items():
            copy = prefix / "share/dbt-workflow/licenses" / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        shutil.copytree(Path(self.root, "skills"), prefix / "share/dbt-workflow/skills")

        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_tag([program, *libraries.values()])}"
        build_data["shared_scripts"][str(program)] = program.name
        for file in sorted(prefix.rglob("*")):
            if file.is_file() and file != program:
                build_data["shared_data"][str(file)] = str(file.relative_to(prefix))

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.work.cleanup()

"""CmdStan, its compiler, Quarto, qpdf and one font: installed from conda-forge on first use, without root."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path
lazy import asyncio

from platformdirs import user_cache_path
lazy import rattler

from pressrow import files
from pressrow.errors import PressrowError


def pins() -> list[str]:
    exact = (sys.platform, platform.machine()) == ("linux", "x86_64")
    lock = files.PACKAGE / "locks" / ("linux-64.txt" if exact else "any.txt")
    return [line for line in lock.read_text().splitlines() if not line.startswith("#")]


def home() -> Path:
    """The folder of tools and compiled models, by a path without spaces, which CmdStan's make needs."""
    folder = Path(
        os.environ.get("PRESSROW_TOOLS") or user_cache_path("pressrow") / "tools"
    ).absolute()
    if " " not in str(folder):
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    link = Path(tempfile.gettempdir()) / f"pressrow-{files.digest(folder)[:12]}"
    if not link.is_symlink():
        link.symlink_to(folder)
    if " " in str(link) or link.lstat().st_uid != os.getuid():
        raise PressrowError(
            f"{folder}: CmdStan cannot work here.\nSet PRESSROW_TOOLS to a path with no space."
        )
    return link


def prefix() -> Path:
    return home() / f"conda-{files.digest(pins())[:12]}"


def font_folder() -> Path:
    return prefix() / "fonts"


def cmdstan() -> Path:
    """The CmdStan that `CMDSTAN` names, or our own."""
    return _chosen("CMDSTAN", "bin/stanc") or _installed() / "bin" / "cmdstan"


def quarto() -> Path:
    """The Quarto program that `QUARTO_PATH` names, or our own."""
    return _chosen("QUARTO_PATH", "") or _installed() / "bin" / "quarto"


def typst() -> list[str | Path]:
    """The Typst that Quarto has. Ours starts faster when it is called directly."""
    return (
        [prefix() / "bin" / "typst"] if quarto().is_relative_to(prefix()) else [quarto(), "typst"]
    )


def qpdf() -> Path | None:
    """It comes with our Quarto, and is not installed for a user who has their own."""
    return prefix() / "bin" / "qpdf" if quarto().is_relative_to(prefix()) else None


def identity() -> list[str]:
    """What a cache key must know about the tools, found without running or installing them."""
    chosen = [_chosen("CMDSTAN", "bin/stanc"), _chosen("QUARTO_PATH", "")]
    return pins() + [f"{path} {path.stat().st_mtime_ns}" for path in chosen if path]


def versions() -> dict[str, str]:
    """For a manifest, so with no paths."""
    pinned = dict(pin.replace("==", "").split()[:2] for pin in pins())
    chosen = {"cmdstan": _chosen("CMDSTAN", "bin/stanc"), "quarto": _chosen("QUARTO_PATH", "")}
    return {
        name: f"the user’s own ({files.digest(identity())[:8]})" if path else pinned[name]
        for name, path in chosen.items()
    }


def compiler_environment() -> dict[str, str]:
    """Our CmdStan links only with the compilers that came with it. A user's own keeps theirs."""
    if not cmdstan().is_relative_to(prefix()):
        return {}
    programs = prefix() / "bin"
    compiler = next(path for name in ("*-clang++", "*-g++") for path in sorted(programs.glob(name)))
    environment = {
        "CXX": str(compiler),
        "PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
    }
    # with GCC, precompiling Stan's headers costs about what it saves
    if compiler.name.endswith("clang++"):
        environment["PRECOMPILED_MODEL_HEADER"] = str(prefix() / "precompiled" / "model.hpp.gch")
        environment["MAKEFLAGS"] = (
            f"PRECOMPILED_MODEL_HEADER={environment['PRECOMPILED_MODEL_HEADER']}"
        )
        environment["CXXFLAGS"] = "-fpch-instantiate-templates -Xclang -fno-pch-timestamp"
    if sys.platform == "darwin":
        environment |= dict.fromkeys(["SDKROOT", "CONDA_BUILD_SYSROOT"], _macos_sdk())
    return environment


def _macos_sdk() -> str:
    """As conda-forge's activation script for clang finds it."""
    if chosen := os.environ.get("CONDA_BUILD_SYSROOT") or os.environ.get("SDKROOT"):
        return chosen
    try:
        return subprocess.check_output(
            ["xcrun", "--show-sdk-path"], text=True, stderr=subprocess.DEVNULL
        ).strip()
    except OSError, subprocess.CalledProcessError:
        raise PressrowError(
            "the compiler needs the macOS SDK, and `xcrun` finds none.\nRun `xcode-select --install`, or set SDKROOT."
        ) from None


def quarto_environment() -> dict[str, str]:
    """What activating the conda environment would set."""
    if not quarto().is_relative_to(prefix()):
        return {}
    places = {
        "DENO": "bin/deno",
        "DENO_DOM": "lib/deno_dom.dylib" if sys.platform == "darwin" else "lib/deno_dom.so",
        "PANDOC": "bin/pandoc",
        "ESBUILD": "bin/esbuild",
        "TYPST": "bin/typst",
        "DART_SASS": "bin/sass",
        "SHARE_PATH": "share/quarto",
    }
    return {f"QUARTO_{name}": str(prefix() / place) for name, place in places.items()}


def _chosen(variable: str, inside: str) -> Path | None:
    if not os.environ.get(variable):
        return None
    path = Path(os.environ[variable]).absolute()
    if path.is_relative_to(prefix()):  # cmdstanpy sets CMDSTAN to the one that we gave it
        return None
    if not (path / inside).is_file():
        raise PressrowError(
            f"{variable} is {path}, but there is no file {path / inside}.\n"
            f"Correct {variable}, or unset it and pressrow will install its own."
        )
    return path


def _installed() -> Path:
    done = prefix() / ".complete"
    if not done.exists():
        with files.locked(home()):
            if not done.exists():
                _install()
                done.touch()
    return prefix()


def _install() -> None:
    print(
        f"Installing CmdStan, its compiler and Quarto in {home()} (once; about 2 GB)",
        file=sys.stderr,
    )
    try:
        system = rattler.VirtualPackage.detect()
        packages = asyncio.run(rattler.solve(["conda-forge"], pins(), virtual_packages=system))
        asyncio.run(rattler.install(packages, prefix(), cache_dir=home() / "packages"))
    except Exception as error:  # rattler's errors share no base class
        raise PressrowError(
            f"could not install the tools from conda-forge: {error}\n"
            "Check the connection and try again, or set CMDSTAN and QUARTO_PATH to your own."
        ) from error

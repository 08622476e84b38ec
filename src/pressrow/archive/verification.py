"""Check an edition against itself."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from pressrow import children, files
from pressrow.editions import manifest
from pressrow.inference.compiling import compile_together
from pressrow.running import kernel, software
from pressrow.running.notebooks import read_saved_code
from pressrow.running.warm_kernels import Kernels


def verify(edition: str | Path, say: Callable[[str], None] = lambda message: None) -> list[str]:
    """What is wrong with an edition or one of its reports: altered files, and tables that recompute differently.

    Another release's notebooks are not run, since they were written for its library. `say` is told of that.
    """
    edition = Path(edition).absolute()
    about = manifest.read(edition)
    changed = manifest.changes(edition)
    faults = [f"{edition / name} was {change}" for name, change in changed.items()]
    releases = set()
    runnable = []
    for under in (
        [""] if "report" in about else [f"{name}/" for name in manifest.report_names(about)]
    ):
        if not (edition / under / manifest.NAME).is_file():
            continue
        made_with = manifest.read(edition / under)["versions"]["pressrow"]
        if made_with != software.versions()["pressrow"]:
            releases.add(made_with)
        elif any(
            name.startswith(under) and _is_source(name.removeprefix(under)) for name in changed
        ):
            faults.append(
                f"{edition / under} was not recomputed, because what it is made from has changed"
            )
        else:
            runnable.append(edition / under)
    for release in sorted(releases):
        say(
            f"Every hash was checked. The tables were not recomputed: that takes pressrow {release}, which made them."
        )
    with Kernels() as kernels, children.pool(2) as pool:
        recomputed = pool.map(lambda folder: _recompute(folder, kernels), runnable)
        return faults + [fault for found in recomputed for fault in found]


def _is_source(name: str) -> bool:
    return name.startswith(("inputs/", "stan/")) or name.endswith((".py", ".ipynb"))


def _recompute(folder: Path, kernels: Kernels) -> list[str]:
    about = manifest.read(folder)
    notebook = read_saved_code(folder / "notebook.ipynb")
    with tempfile.TemporaryDirectory(prefix="pressrow-") as scratch:
        again = Path(scratch, "report")
        for name in [*filter(_is_source, about["files"]), *about["carried"]]:
            files.write(again / name, manifest.content(folder, name, about))
        compile_together(
            [name for name in notebook.about.stan if (again / "stan" / f"{name}.stan").exists()],
            again,
        )
        kernel.execute(notebook, again, kernels, cache=Path(scratch, "cache"))
        names = sorted(
            {path.name for root in (folder, again) for path in root.glob("tables/*.csv")}
        )
        differing = [
            name for name in names if not _agree(folder / "tables" / name, again / "tables" / name)
        ]
    faults = [f"{folder / 'tables' / name} differs from its recomputation" for name in differing]
    other = [
        f"{name} {then}"
        for name, then in about["versions"].items()
        if software.versions().get(name) != then
    ]
    if differing and other:
        faults.append(f"{folder} was made with other software: {', '.join(other)}")
    return faults


def _agree(one: Path, other: Path) -> bool:
    """To the last digits, which another processor may round differently."""
    try:
        if one.read_bytes() != other.read_bytes():
            pd.testing.assert_frame_equal(
                pd.read_csv(one), pd.read_csv(other), check_dtype=False, rtol=1e-8, atol=1e-10
            )
    except AssertionError, OSError, ValueError:
        return False
    return True

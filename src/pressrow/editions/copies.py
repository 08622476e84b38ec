"""Copy the params, reports and Stan programs out for editing."""

from pathlib import Path

from pressrow import files, overlay
from pressrow.running.notebooks import find_notebooks, report_files
lazy from pressrow import outputs

LAB = "reports/_lab"


def init(folder: Path, *, jupyter: bool = False) -> tuple[list[Path], list[Path]]:
    """The files written, and those left alone because they were already there."""
    sources = {f"reports/{name}": path for name, path in report_files(files.BUNDLED).items()}
    sources = {name: path for name, path in sources.items() if "__pycache__" not in name and not name.startswith(LAB)}
    for under, pattern in (("params", "**/*.yml"), ("stan", "*.stan")):
        sources |= {f"{under}/{name}": path for name, path in overlay.by_name(files.BUNDLED, under, pattern).items()}
    contents = {name: path.read_bytes() for name, path in sources.items()}
    for notebook in find_notebooks(files.BUNDLED).values():
        under = f"reports/{notebook.under}"
        own = [f"{place}{notebook.name}.{kind}" for place in (under, "reports/") for kind in ("qmd", "ipynb")]
        existing = next((name for name in own if (folder / name).exists()), own[1] if jupyter else own[0])
        if existing != own[0]:  # one Jupyter notebook holds all of its sections
            contents = {
                name: held for name, held in contents.items() if not (name.startswith(under) and name.endswith(".qmd"))
            }
            contents[existing] = notebook.as_json().encode()
    kept = [folder / name for name in contents if (folder / name).exists()]
    written = [folder / name for name in contents if not (folder / name).exists()]
    for path in written:
        files.write(path, contents[path.relative_to(folder).as_posix()])
    return written, kept


def lab_copies(folder: Path) -> list[Path]:
    """Write a Jupyter copy of each report, with its modules. Returns where edited earlier copies were kept."""
    contents: dict[str, str | bytes] = {}
    for name, notebook in find_notebooks(folder).items():
        contents[f"{name}/{name}.ipynb"] = notebook.as_json()
        contents |= {f"{name}/{path.name}": path.read_bytes() for path in notebook.modules}
    return outputs.write_keeping(folder / LAB, contents, by="lab")

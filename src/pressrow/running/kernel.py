"""Run a notebook with papermill, in a report's folder."""

import importlib
import json
import logging
import re
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

lazy import nbformat
lazy import papermill
lazy from jupyter_client import AsyncKernelManager
lazy from jupyter_client.kernelspec import KernelSpec
lazy from jupyter_core.utils import ensure_event_loop

from pressrow import files, tools
from pressrow.errors import DISK_ADVICE, NamedTwiceError, PressrowError
from pressrow.page import blocks
from pressrow.page.brand import Brand
from pressrow.running.cells import Cell
from pressrow.running.notebooks import Notebook
from pressrow.running.warm_kernels import Kernels

Outputs = list[list[dict[str, Any]]]  # for each code cell that ran
PREFERRED = [
    blocks.MIME,
    blocks.INLINE_MIME,
    "text/markdown",
    "text/html",
    "image/svg+xml",
    "image/png",
]
PREFERRED += ["image/jpeg", "text/latex", "text/plain"]
START_SECONDS = 180  # the first start may have to compile every library's bytecode


def load_ahead() -> None:
    """Import papermill beside other work. Import pandas first: two threads must not start on pyarrow at once."""
    threading.Thread(target=importlib.import_module, args=["papermill"]).start()


def execute(
    notebook: Notebook,
    folder: Path,
    kernels: Kernels,
    *,
    brand: Brand | None = None,
    cache: Path | None = None,
    patient: bool = False,
) -> Outputs:
    """The notebook reads inputs/ and writes beside it. `cache` replaces the usual cache of fits."""
    environment = {
        "PRESSROW_CACHE": str(cache or files.cache_folder()),
        blocks.SECTIONS: json.dumps(_sections(notebook)),
        "PRESSROW_TOOLS": str(tools.home()),
        "PRESSROW_BRAND": json.dumps([brand.look, brand.font_files], default=str) if brand else "",
    }
    command = kernels.command(folder, environment, patient=patient)

    class OurPython(AsyncKernelManager):
        """This interpreter, whatever kernels the user has installed, and reached without a network port."""

        kernel_spec = KernelSpec(argv=command, language="python")

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            self.transport = "ipc"
            self.ip = f"{tempfile.mkdtemp(dir=kernels.warm_up())}/k"
            await super().start_kernel(
                **options | {"cwd": str(folder), "stderr": subprocess.DEVNULL}
            )

    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    try:
        result = papermill.execute_notebook(
            nbformat.reads(
                notebook.as_json([cell.as_json(cell.code) for cell in notebook.steps]), 4
            ),
            None,
            {"inputs": "inputs"},
            progress_bar=False,
            kernel_manager_class=OurPython,
            shutdown_kernel="immediate",
            start_timeout=START_SECONDS,
        )
    except papermill.PapermillExecutionError as error:
        raise _failure(notebook, error) from None
    except RuntimeError as error:
        raise PressrowError(
            f"the {notebook.name} notebook stopped: {error}.\nCheck memory and disk space, and try again."
        ) from None
    finally:
        # the one that papermill made for this thread, which would be collected half shut
        ensure_event_loop().close()
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)
    ran = [cell for cell in result.cells if cell.cell_type == "code" and cell.execution_count]
    own = [cell for cell in ran if "injected-parameters" not in cell.metadata.get("tags", [])]
    outputs = [[tidy for output in cell.outputs if (tidy := _tidy(output))] for cell in own]
    for cell, shown in zip(notebook.steps, outputs, strict=False):
        if cell.options.hides_output:
            _hide(shown, folder)
    return outputs


def _sections(notebook: Notebook) -> list[int]:
    """By count of execution, which starts at 1 and takes in papermill's own cell of parameters."""
    numbers: dict[str, int] = {}
    found = [
        numbers.setdefault(cell.file.partition(", cell ")[0], len(numbers))
        for cell in notebook.steps
    ]
    tagged = [
        at
        for at, cell in enumerate(notebook.steps)
        if "parameters" in (*cell.tags, *cell.options.tags)
    ]
    found.insert(tagged[0] + 1 if tagged else 0, -1)
    return [-1, *found, -1]


def _hide(outputs: list[dict[str, Any]], folder: Path) -> None:
    """Hidden output goes no further than this, and nor do the files of a hidden chart or table."""
    for block in (output.get("data", {}).get(blocks.MIME, {}) for output in outputs):
        if block.get("kind") == "chart":
            (folder / block["file"]).unlink(missing_ok=True)
        elif block.get("kind") == "table" and block["name"] != "output":
            (folder / "tables" / f"{block['name']}.csv").unlink(missing_ok=True)
    outputs.clear()


def _failure(notebook: Notebook, error: Any) -> PressrowError:
    if error.ename == PressrowError.__name__:
        return PressrowError(error.evalue)
    if error.ename == OSError.__name__:
        return PressrowError(f"the {notebook.name} report: {error.evalue}\n{DISK_ADVICE}")
    *earlier, cell = _steps_through(notebook, error)
    if error.ename == NamedTwiceError.__name__:
        name = re.compile(rf"""\b{re.escape(error.evalue.split('"')[1])}(=|["'])""")
        first = next(
            (f"in {one.place}" for one in earlier if name.search(one.source)), "in an earlier cell"
        )
        return PressrowError(
            f"{cell.place}: {error.evalue} {first}.\nGive one of the two another name."
        )
    start = "\n".join(f"    {line}" for line in cell.listing.splitlines()[:4])
    return PressrowError(
        f"{cell.place}: the {notebook.name} notebook failed with {error.ename}: {error.evalue}\n"
        f"`pressrow lab` opens it in Jupyter. The {'cell' if cell.is_code else 'prose'} starts:\n{start}"
    )


def _steps_through(notebook: Notebook, error: Any) -> list[Cell]:
    """Those up to the one that failed. papermill's own cell of parameters is counted among the executions."""
    alike = [at for at, code in enumerate(notebook.code) if code == error.source]
    failed = min(alike, key=lambda at: abs(at + 2 - (error.exec_count or 0)))
    return notebook.steps[: failed + 1]


def _tidy(output: dict[str, Any]) -> dict[str, Any] | None:
    """Without what differs between runs or names this machine: warnings, counts and object addresses."""
    if output["output_type"] == "stream":
        return dict(output) if output["name"] == "stdout" else None
    data = output.get("data", {})
    kind = next((kind for kind in PREFERRED if kind in data), None)
    return (
        {"output_type": "display_data", "data": {kind: data[kind]}, "metadata": {}}
        if kind
        else None
    )

"""Run a notebook with papermill, in a report's folder."""

import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pressrow import children, files, tools
from pressrow.errors import DISK_ADVICE, PressrowError
from pressrow.page import blocks
from pressrow.page.brand import Brand
from pressrow.publishing.notebooks import Notebook

Outputs = list[list[dict[str, Any]]]  # for each code cell that ran
# Drawing makes many small objects, and collecting them less often saves about a tenth of the time.
KERNEL = "import gc; gc.set_threshold(100_000); from ipykernel import kernelapp; kernelapp.launch_new_instance()"
KERNEL_OPTIONS = ["--HistoryManager.enabled=False", "--InteractiveShellApp.extra_extensions=pressrow.page.table"]
PREFERRED = [blocks.MIME, "text/markdown", "text/html", "image/png", "text/latex", "text/plain"]
# Our matrices are small, so threads only cost time, and one thread always sums in the same order.
REPEATABLE = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
# Without bytecode on disk, which some installers do not write, importing costs six seconds each time.
QUICK = {"PYTHONDONTWRITEBYTECODE": ""}


def execute(notebook: Notebook, folder: Path, *, brand: Brand | None = None, cache: Path | None = None) -> Outputs:
    """The notebook reads inputs/ and writes beside it. `cache` replaces the usual cache of fits."""
    import nbformat
    import papermill
    from jupyter_client import AsyncKernelManager
    from jupyter_client.kernelspec import KernelSpec

    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    places = {"PRESSROW_CACHE": str(cache or files.cache_folder()), "PRESSROW_TOOLS": str(tools.home())}
    places["PRESSROW_BRAND"] = json.dumps([brand.look, brand.font_files], default=str) if brand else ""
    launch = [sys.executable, "-c", KERNEL, "-f", "{connection_file}", *KERNEL_OPTIONS]

    with tempfile.TemporaryDirectory(prefix="pressrow-") as scratch, ExitStack() as kernel:

        class OurPython(AsyncKernelManager):
            """This interpreter, whatever kernels the user has installed, and reached without a network port."""

            kernel_spec = KernelSpec(argv=launch, language="python")

            async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
                self.transport, self.ip = "ipc", str(Path(scratch, "kernel"))
                settings = os.environ | places | REPEATABLE | QUICK | {"IPYTHONDIR": scratch, "TMPDIR": scratch}
                quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
                await super().start_kernel(**options | quiet | {"env": settings, "cwd": str(folder)})
                kernel.enter_context(children.watched(self.provisioner.pgid))  # type: ignore[union-attr]

        try:
            result = papermill.execute_notebook(
                nbformat.reads(notebook.as_json(), 4),
                None,
                {"inputs": "inputs"},
                progress_bar=False,
                kernel_manager_class=OurPython,
                shutdown_kernel="immediate",
            )
        except papermill.PapermillExecutionError as error:
            if error.ename == PressrowError.__name__:
                raise PressrowError(error.evalue) from None
            if error.ename == OSError.__name__:
                raise PressrowError(f"the {notebook.name} report: {error.evalue}\n{DISK_ADVICE}") from None
            cell = next(cell for cell in notebook.cells if cell.source == error.source)
            start = "\n".join(f"    {line}" for line in error.source.splitlines()[:4])
            raise PressrowError(
                f"{cell.file}, line {cell.line}: the {notebook.name} notebook failed with {error.ename}:"
                f" {error.evalue}\n`pressrow lab` opens it in Jupyter. The cell starts:\n{start}"
            ) from None
        except RuntimeError as error:
            raise PressrowError(
                f"the {notebook.name} notebook stopped: {error}.\nCheck memory and disk space, and try again."
            ) from None
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)
    ran = [cell for cell in result.cells if cell.cell_type == "code" and cell.execution_count]
    own = [cell for cell in ran if "injected-parameters" not in cell.metadata.get("tags", [])]
    return [[tidy for output in cell.outputs if (tidy := _tidy(output))] for cell in own]


def _tidy(output: dict[str, Any]) -> dict[str, Any] | None:
    """Without what differs between runs or names this machine: warnings, counts and object addresses."""
    if output["output_type"] == "stream":
        return dict(output) if output["name"] == "stdout" else None
    data = output.get("data", {})
    kind = next((kind for kind in PREFERRED if kind in data), None)
    return {"output_type": "display_data", "data": {kind: data[kind]}, "metadata": {}} if kind else None

"""The software that an edition is made with."""

import platform
from functools import cache
from importlib.metadata import version

from pressrow import files, tools

PACKAGES = [
    "pressrow",
    "numpy",
    "scipy",
    "pandas",
    "cmdstanpy",
    "arviz-stats",
    "plotnine",
    "matplotlib",
    "papermill",
]


@cache
def versions() -> dict[str, str]:
    packages = {name: version(name) for name in PACKAGES}
    return {
        "python": platform.python_version(),
        **packages,
        "library": files.library_digest(),
        **tools.versions(),
    }

"""The bundled params, reports and Stan programs, under the writer's own. A copy that is unchanged does not count."""

from pathlib import Path

from pressrow import files
from pressrow.stored.originals import is_untouched

FOLDERS = ("params", "reports", "features", "stan")


def layers(folder: Path, pattern: str) -> list[Path]:
    """The bundled files that match, as in "params/leagues/*.yml", and then those in the writer's `folder`."""
    own = [] if folder == files.BUNDLED else sorted(folder.glob(pattern))
    own = [path for path in own if path.is_file() and not is_untouched(folder, path)]
    return [path for path in sorted(files.BUNDLED.glob(pattern)) if path.is_file()] + own


def by_name(folder: Path, under: str, pattern: str) -> dict[str, Path]:
    """The files that match, by their path from `under`. The writer's replace the bundled ones, and add to them."""
    return {
        _name(path, folder / under, files.BUNDLED / under): path
        for path in layers(folder, f"{under}/{pattern}")
    }


def _name(path: Path, own: Path, bundled: Path) -> str:
    return path.relative_to(own if path.is_relative_to(own) else bundled).as_posix()


def is_writers(folder: Path, path: Path) -> bool:
    """Whether one of those files is the writer's. A checkout's own are."""
    return any(path.is_relative_to(folder / under) for under in FOLDERS)

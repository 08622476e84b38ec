"""Stan programs, each compiled once in a folder named after its content."""

import sys
from collections.abc import Iterable
from pathlib import Path

from pressrow import children, files, overlay, tools
from pressrow.errors import PressrowError, suggestion

# keeps vectors whole in autodiff; it changes the draws, so it is in the key
STANC_OPTIONS = {"O1": True}
# cmdstanpy changes the working directory while it compiles, so it does that in a process of its own.
COMPILE = f"""
import sys, cmdstanpy
cmdstanpy.disable_logging()
try:
    cmdstanpy.compile_stan_file(sys.argv[1], force=True, stanc_options={STANC_OPTIONS})
except (ValueError, RuntimeError) as error:
    sys.exit(str(error))
"""


def source(program: str, folder: Path) -> str:
    programs = overlay.by_name(folder, "stan", "*.stan")
    if f"{program}.stan" not in programs:
        raise PressrowError(
            f"stan/{program}.stan: no such program.\n{suggestion(f'{program}.stan', programs)}"
        )
    return files.read_text(programs[f"{program}.stan"])


def program_key(code: str) -> str:
    return files.digest(code, STANC_OPTIONS, tools.identity())


def executable(code: str, name: str) -> Path:
    """The compiled form of Stan source `code`."""
    folder = tools.home() / "models" / f"{name}-{program_key(code)[:16]}"
    if not (folder / ".complete").exists():
        with files.locked(folder):
            if not (folder / ".complete").exists():
                _compile(code, folder / f"{name}.stan")
                (folder / ".complete").touch()
    return folder / name


def compile_together(programs: Iterable[str], folder: Path) -> None:
    """Each compiler takes up to 2 GB, so no more than three run at once."""
    with children.pool(3) as pool:
        list(pool.map(lambda program: executable(source(program, folder), program), programs))


def _compile(code: str, path: Path) -> None:
    environment = tools.compiler_environment() | {"CMDSTAN": str(tools.cmdstan())}
    sys.stderr.write(f"Compiling stan/{path.name} (once; under a minute)\n")
    if header := environment.get("PRECOMPILED_MODEL_HEADER"):
        _precompile(Path(header), environment)
    path.write_text(code, encoding="utf-8")
    run = children.run([sys.executable, "-c", COMPILE, path], cwd=path.parent, env=environment)
    if run.returncode:
        raise PressrowError(
            f"stan/{path.name} does not compile:\n{run.stdout[-1500:].strip()}\nCorrect the program."
        )


def _precompile(header: Path, environment: dict[str, str]) -> None:
    """Stan's headers, which are half of each program's work. Left to make, every program would start on them."""
    with files.locked(header.parent):
        if not header.exists():
            # make's list of what they depend on: nothing changes
            header.with_suffix("").with_suffix(".d").touch()
            # a fault shows with the program
            children.run(["make", header], cwd=tools.cmdstan(), env=environment)

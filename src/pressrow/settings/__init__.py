"""Params: one tree, of which each YAML file and each --set gives a part."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from pressrow import files, overlay
from pressrow.errors import PressrowError, nearest
from pressrow.settings.schema import Settings

Layer = tuple[Path | str, dict[str, Any]]  # where a part of the tree came from, and the part
STANDARD_FILES = ("column", "edition", "forecast", "referees", "sources", "teams")
NOT_FOR_NOTEBOOKS = {"column", "sources"}
MAX_BYTES = 1_000_000


def load_settings(
    params: Path | str | None = None,
    overrides: Sequence[str] = (),
    folder: Path | str | None = None,
) -> Settings:
    """The defaults, then params/*.yml in the writer's `folder`, then `params`, then each KEY=VALUE."""
    folder = Path(folder).absolute() if folder else files.writers_folder()
    # Files that the user has added outrank the standard ones, whatever their names.
    paths = sorted(
        overlay.layers(folder, "params/*.y*ml"), key=lambda path: path.stem not in STANDARD_FILES
    )
    paths += [Path(params)] if params else []
    return validated(Settings, [*map(read_layer, paths), *map(_override, overrides)]).at(folder)


def saved_settings(path: Path) -> Settings:
    """An edition's own params. It holds all but those that a notebook never uses."""
    unused = [files.BUNDLED / f"params/{name}.yml" for name in sorted(NOT_FOR_NOTEBOOKS)]
    return validated(Settings, list(map(read_layer, [*unused, path]))).at(
        path.absolute().parents[1]
    )


def read_layer(path: Path) -> Layer:
    if not path.is_file():
        raise PressrowError(f"{path}: no such params file.\nCheck the path.")
    if path.stat().st_size > MAX_BYTES:
        raise PressrowError(
            f"{path}: over the limit of 1 MB for params.\nCheck that it is the right file."
        )
    tree = _parse(path.read_bytes(), path) or {}
    if not isinstance(tree, dict):
        raise PressrowError(
            f'{path}: not a set of params.\nWrite each as "key: value" on its own line.'
        )
    return path, tree


def layers_of(folder: Path, pattern: str) -> list[Layer]:
    """The bundled YAML files that match, then the writer's."""
    return [read_layer(path) for path in overlay.layers(folder, pattern)]


def validated[Model: BaseModel](model: type[Model], layers: list[Layer]) -> Model:
    try:
        return model.model_validate(reduce(_merge, (tree for _, tree in layers), {}))
    except ValidationError as error:
        # A misspelt key also shows up as a missing one, and the misspelling is the news.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        keys = [key for key in fault["loc"] if key != "[key]"]
        name = ".".join(map(str, keys))
        if fault["type"] == "extra_forbidden":
            problem = f'unknown key "{name}".\n{_key_advice(keys, model)}'
        elif fault["type"] == "missing":
            problem = f"{name} is missing.\nAdd it."
        else:
            problem = f"{name} is {str(fault['input'])[:80]!r}.\n{fault['msg']}."
        raise PressrowError(f"{_origin(keys, layers)}: {problem}") from None


def _key_advice(keys: list[Any], model: type[BaseModel]) -> str:
    """Offer the nearest key: beside the unknown one if possible, else anywhere in the tree."""
    known = _key_paths(model)
    parent = tuple(key for key in keys[:-1] if isinstance(key, str))
    beside = {path[-1]: path for path in known if path[:-1] == parent}
    for choices in (beside, {path[-1]: path for path in reversed(known)}):
        if match := nearest(str(keys[-1]), choices):
            return f'Did you mean "{".".join(choices[match])}"?'
    return f"Remove it, or choose from: {', '.join(beside)}." if beside else "Remove it."


def _key_paths(annotation: Any, above: tuple[str, ...] = ()) -> list[tuple[str, ...]]:
    inner = [
        path for part in getattr(annotation, "__args__", ()) for path in _key_paths(part, above)
    ]
    for key, field in getattr(annotation, "model_fields", {}).items():
        inner += [(*above, key), *_key_paths(field.annotation, (*above, key))]
    return inner


def _origin(keys: list[Any], layers: list[Layer]) -> str:
    """The last file and line, or --set, that reaches furthest along `keys`."""
    found = []
    for source, tree in layers:
        text = source.read_bytes() if isinstance(source, Path) else yaml.safe_dump(tree)
        node = yaml.compose(text)
        depth = 0
        line = 1
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                children = {name.value: (name, child) for name, child in node.value}
            elif isinstance(node, yaml.SequenceNode):
                children = {str(index): (child, child) for index, child in enumerate(node.value)}
            else:
                break
            if str(key) not in children:
                break
            mark, node = children[str(key)]
            depth += 1
            line = mark.start_mark.line + 1
        found.append((depth, f"{source}, line {line}" if isinstance(source, Path) else source))
    return max(reversed(found), key=lambda place: place[0])[1]


def _override(text: str) -> Layer:
    key, equals, value = text.partition("=")
    if not equals:
        raise PressrowError(f'--set {text}: no "=".\nWrite it as KEY=VALUE, such as level=0.9.')
    tree = _parse(value, f"--set {text}")
    for part in reversed(key.strip().split(".")):
        tree = {part: tree}
    return f"--set {text}", tree


class _Loader(yaml.CSafeLoader):
    """Refuses a repeated key, of which YAML would keep the last in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f'"{key.value}" is given twice', problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def _parse(text: str | bytes, source: Path | str) -> Any:
    try:
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{source}, line {mark.line + 1}" if mark and isinstance(source, Path) else source
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise PressrowError(
            f"{where}: {problem}.\nCorrect the YAML: save it as UTF-8, indent with spaces, "
            "and put quotes around text that has punctuation."
        ) from None


def _merge(base: Any, update: Any) -> Any:
    if isinstance(base, dict) and isinstance(update, dict):
        return base | {key: _merge(base.get(key), value) for key, value in update.items()}
    return update


__all__ = [
    "NOT_FOR_NOTEBOOKS",
    "Settings",
    "layers_of",
    "load_settings",
    "read_layer",
    "saved_settings",
    "validated",
]

"""Quarto's options, for a document and for a code cell. One that would have no effect here is refused."""

import re
from collections.abc import Mapping
from datetime import date as Date  # noqa: N812 (front matter has a key named date)
from typing import Any, Literal, NoReturn

import yaml
from pydantic import ConfigDict, ValidationError

from pressrow.errors import PressrowError, nearest
from pressrow.settings.section import Section

OPTION_LINES = re.compile(r"\A(?:[ \t]*\n)*(?:# ?\|.*(?:\n|\Z))+")
Side = Literal["top", "bottom"]
FORMATS = ("html", "pdf", "typst", "gfm")
NO_MARGIN = "Pages have one column and no margin."
BRAND = "reports/_brand.yml and reports/theme/ set the look."
WHY_NOT = {
    "error": "A cell that fails always stops the build.",
    "warning": "Warnings name paths on your machine, so they are never published.",
    "params": "Put your own settings under `custom` in params.",
    **dict.fromkeys(
        ["column", "reference-location", "citation-location", "page-layout"], NO_MARGIN
    ),
    **dict.fromkeys(
        ["theme", "css", "mainfont", "fontsize", "brand", "template", "papersize"], BRAND
    ),
    **dict.fromkeys(
        ["fig-width", "fig-height", "fig-dpi", "fig-format"], "Set it in the code that draws."
    ),
}


class _Options(Section):
    model_config = ConfigDict(
        alias_generator=lambda name: name.replace("_", "-"), coerce_numbers_to_str=True
    )


class Execute(_Options):
    eval: bool = True
    echo: bool | Literal["fenced"] = False
    output: bool | Literal["asis"] = True
    include: bool = True
    warning: Literal[False] = False
    message: Literal[False] = False
    error: Literal[False] = False
    cache: bool = True  # results are always kept until what they depend on changes
    freeze: bool | Literal["auto"] = "auto"
    code_fold: bool | Literal["show"] = False
    code_summary: str = "Code"

    @property
    def hides_output(self) -> bool:
        return not (self.include and self.output)


class CellOptions(Execute):
    label: str = ""
    tags: tuple[str, ...] = ()
    fig_cap: str | tuple[str, ...] = ""
    fig_subcap: bool | tuple[str, ...] = False
    fig_alt: str | tuple[str, ...] = ""
    tbl_cap: str | tuple[str, ...] = ""
    tbl_subcap: bool | tuple[str, ...] = False
    lst_label: str = ""
    lst_cap: str = ""
    layout: str | list[Any] | None = None
    layout_ncol: int | None = None
    layout_nrow: int | None = None
    cap_location: Side | None = None
    fig_cap_location: Side | None = None
    tbl_cap_location: Side | None = None


class Needs(Section):
    needs: tuple[Literal["games", "reports"], ...] = ()
    uses: tuple[str, ...] = ()  # kinds of table that it can do without
    stan: tuple[str, ...] = ()  # programs to compile before the notebook starts


class Typeset(_Options):
    """What Quarto itself is given."""

    lang: str | None = None
    language: dict[str, str] | None = None
    bibliography: str | tuple[str, ...] | None = None
    csl: str | None = None
    nocite: str | None = None
    link_citations: bool | None = None
    suppress_bibliography: bool | None = None
    reference_section_title: str | None = None
    crossref: dict[str, Any] | None = None
    number_sections: bool | None = None
    number_depth: int | None = None
    toc: bool | None = None
    cap_location: Side | None = None
    fig_cap_location: Side | None = None
    tbl_cap_location: Side | None = None
    callout_icon: Literal[False] | None = None

    def bibliographies(self) -> list[str]:
        return (
            [self.bibliography]
            if isinstance(self.bibliography, str)
            else list(self.bibliography or ())
        )


class FrontMatter(Typeset):
    title: str | None = None
    subtitle: str | None = None
    description: str | None = None
    abstract: str | None = None
    author: str | tuple[str, ...] | None = None
    date: Date | None = None
    execute: Execute = Execute()
    code_fold: bool | Literal["show"] | None = None
    code_summary: str | None = None
    jupyter: str | dict[str, Any] | None = None
    engine: Literal["jupyter"] | None = None
    pressrow: Needs = Needs()

    def given(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


def front_matter_options(tree: Mapping[str, Any], file: str, text: str) -> FrontMatter:
    """Every format is always made, so the options under each `format` count for all. `text` is the file's."""
    tree = dict(tree)
    formats = tree.pop("format", None) or {}
    formats = (
        formats
        if isinstance(formats, dict)
        else dict.fromkeys([formats] if isinstance(formats, str) else formats)
    )
    for name, options in formats.items():
        if name not in FORMATS:
            _refuse(
                file,
                text,
                1,
                name,
                f'the format "{name}" is not one that we make',
                "Use html or pdf.",
            )
        tree |= options if isinstance(options, dict) else {}
    if authors := tree.get("author"):
        authors = authors if isinstance(authors, list) else [authors]
        tree["author"] = [
            one["name"] if isinstance(one, dict) and list(one) == ["name"] else one
            for one in authors
        ]
    return _validated(FrontMatter, tree, file, text, 1)


def cell_options(source: str, front: FrontMatter, file: str, line: int) -> CellOptions:
    """From the `#|` lines of a cell that starts on `line`, over those of its document."""
    lines = match[0] if (match := OPTION_LINES.match(source)) else ""
    try:
        own = dict(yaml.safe_load(re.sub(r"(?m)^# ?\| ?", "", lines)) or {})
    except yaml.YAMLError, ValueError, TypeError:
        raise PressrowError(
            f"{file}, line {line}: these cell options are not YAML.\n"
            'Write each as "#| key: value", with quotes around text that has a colon.'
        ) from None
    shared = {
        key: value for key, value in front.given().items() if key in ("code-fold", "code-summary")
    }
    return _validated(
        CellOptions, shared | front.given().get("execute", {}) | own, file, lines, line
    )


def _validated[Model: _Options](
    model: type[Model], tree: dict[str, Any], file: str, text: str, line: int
) -> Model:
    try:
        return model.model_validate(tree)
    except ValidationError as error:
        fault = error.errors()[0]
        nested = fault["loc"][0] in ("execute", "pressrow") and len(fault["loc"]) > 1
        key = str(fault["loc"][1 if nested else 0])
        if fault["type"] != "extra_forbidden":
            problem = f"{key} cannot be {str(fault['input'])[:60]!r}"
            _refuse(file, text, line, key, problem, WHY_NOT.get(key) or f"{fault['msg']}.")
        known = [
            name.replace("_", "-") for one in (model, Execute, Needs) for name in one.model_fields
        ]
        advice = (
            f'Did you mean "{match}"?'
            if (match := nearest(key, set(known) - {key}, cutoff=0.8))
            else ""
        )
        advice = WHY_NOT.get(key) or advice or "docs/quarto.md lists those that are."
        _refuse(file, text, line, key, f'the option "{key}" is not supported here', advice)


def _refuse(file: str, text: str, first_line: int, key: str, problem: str, advice: str) -> NoReturn:
    place = re.search(rf"(?<![\w-]){re.escape(key)}(?![\w-])", text)
    line = first_line + text.count("\n", 0, place.start() if place else 0)
    raise PressrowError(f"{file}, line {line}: {problem}.\nChange or remove it. {advice}") from None

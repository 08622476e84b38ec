"""What of Quarto's Markdown a page cannot show. Each such thing is refused with its file and line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NoReturn

from pressrow import files
from pressrow.errors import PressrowError, suggestion
from pressrow.running.cells import FENCED, Cell
from pressrow.running.notebooks import Notebook
from pressrow.running.options import NO_MARGIN

KINDS = "fig|tbl|lst|eq|sec|tip|nte|wrn|imp|cau|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg"
KEY = r"\w(?:[\w:.-]*\w)?"
REFERENCE = re.compile(rf"(?<![\w\\])@((?i:{KINDS})-{KEY})")
LABEL = re.compile(rf"#((?:{KINDS})-{KEY})")
CITATION = re.compile(rf"(?<![\w\\/])@(?!(?i:{KINDS})-)({KEY})")
SILENT = re.compile(
    rf"(?ms){FENCED}|<!--.*?-->|``.+?``|`[^`\n]*`|\$\$.+?\$\$|\{{%.*?%\}}|\{{\{{(?![<{{]).*?\}}\}}"
)
ATTRIBUTES = r"(?:^:{3,} *|\{[^{}\n]*\.)"
ELSEWHERE = "Nothing on a page loads from another host: link to it."
REFUSED = {
    r"(?<!\{)\{\{< *video\b": ("a video", ELSEWHERE),
    r"(?<!\{)\{\{< *env\b": (
        "the shortcode env",
        "An edition must not depend on its machine: use `custom` in params.",
    ),
    r"(?<!\{)\{\{< *include\b": ("an include inside a line", "Give it a line of its own."),
    r"(?<!\{)\{\{< *(?!(?:pagebreak|kbd|meta|var|lipsum)\b)[\w-]": (
        "this shortcode",
        "Those that work are include, pagebreak, kbd, meta, var and lipsum.",
    ),
    rf"{ATTRIBUTES}(?:aside|column-(?:margin|page|screen|body-)|panel-(?:sidebar|fill|input))": (
        "this layout",
        NO_MARGIN,
    ),
    r"cap-location=.?margin": ("a caption in the margin", NO_MARGIN),
    rf"{ATTRIBUTES}(?:landscape|lightbox|grid|columns|appendix)\b": ("this class", "Remove it."),
    rf"{ATTRIBUTES}(?:hidden|content-hidden)\b(?![^}}\n]*-format=)|(?:when|unless)-(?:meta|profile)=": (
        "this way of hiding text",
        "It would still be in the published notebook: use a comment, or {% if %}.",
    ),
}
CELL_HEAD = re.compile(r"(?m)^[ \t]*`{3,} *\{(?!mermaid\})([a-z]\w*)(?=[\s,}])[^\n]*")
OTHER_INLINE = re.compile(r"(?<!`)`(?:\{(?:r|julia|ojs)\}) ")


def check(notebook: Notebook, *, is_feature: bool = False) -> None:
    """Before anything runs."""
    if notebook.front.date and not is_feature:
        raise PressrowError(
            f"{notebook.cells[0].file if notebook.cells else notebook.title}: a weekly report has its edition’s date.\n"
            "Remove `date` from its front matter, or move it to features/."
        )
    known = "\n".join(
        files.read_text(notebook.beside[name])
        for name in cited_files(notebook)
        if name != notebook.front.csl
    )
    examples = {
        name for cell in notebook.cells for name in re.findall(rf"(?m)^\(@({KEY})\) ", cell.source)
    }
    for cell in (cell for cell in notebook.cells if not cell.is_code):
        outside = re.sub(
            f"(?ms){FENCED}", lambda match: _blanked(match, keep_first_line=True), cell.source
        )
        if head := CELL_HEAD.search(outside):
            advice = 'Open a cell with "```{python}" alone, and give its options on "#|" lines.'
            _refuse(cell, head, f"the cell {head[0].strip(' `')} cannot be run", advice)
        if match := OTHER_INLINE.search(outside):
            _refuse(cell, match, "inline code must be Python", "Write it as `{python} value`.")
        if match := re.search(r"code-line-numbers", outside):
            _refuse(cell, match, "numbered lines of code are not supported", "Remove the option.")
        prose = SILENT.sub(_blanked, cell.source)
        for pattern, (what, advice) in REFUSED.items():
            if match := re.search(pattern, prose, re.MULTILINE):
                _refuse(cell, match, f"{what} is not supported", advice)
        for match in _citations(prose, any_at_all=bool(known)):
            if match[1] not in examples and not re.search(
                rf"""[{{\s"']{re.escape(match[1])}["',\s]""", known
            ):
                advice = "Add it there" if known else "Name a `bibliography` in the front matter"
                _refuse(
                    cell,
                    match,
                    f'"{match[0]}" is in no bibliography',
                    f"{advice}, or write \\@ for a plain @.",
                )


def cited_files(notebook: Notebook) -> list[str]:
    """Its bibliographies and its style of citation, by their path from the notebook."""
    names = [*notebook.front.bibliographies(), *filter(None, [notebook.front.csl])]
    for name in names:
        if name not in notebook.beside:
            raise PressrowError(
                f'{notebook.title}: its front matter names "{name}", which is not beside it.\n'
                "Put the file in the notebook’s folder. Nothing is downloaded."
            )
    return names


def _citations(prose: str, *, any_at_all: bool) -> Iterator[re.Match[str]]:
    """With no bibliography, an @name outside brackets is someone's handle."""
    brackets = [match.span() for match in re.finditer(r"\[[^\[\]]*\](?![({\[])", prose)]
    links = [match.span() for match in re.finditer(r"\[[^\[\]]*\]\([^)]*\)", prose)]
    for match in CITATION.finditer(prose):
        inside, linked = (
            any(start < match.start() < end for start, end in spans) for spans in (brackets, links)
        )
        if inside or (any_at_all and not linked):
            yield match


def references(text: str) -> set[str]:
    """The labels that filled prose refers to."""
    return {name[:3].lower() + name[3:] for name in REFERENCE.findall(SILENT.sub(_blanked, text))}


def require_labels(text: str, cells: Iterable[Cell], offered: Iterable[str]) -> None:
    """Each reference in the filled `text` has its label. `offered` are the labels that could have been used."""
    labels = set(LABEL.findall(text))
    for name in sorted(references(text) - labels):
        advice = (
            suggestion(name, sorted(labels | set(offered)))
            if labels or offered
            else "Label what it refers to."
        )
        for cell in cells:
            if match := re.search(rf"(?i)@{re.escape(name)}(?![\w-])", cell.source):
                _refuse(cell, match, f'nothing on the page is labelled "{name}"', advice)
        raise PressrowError(f'nothing on the page is labelled "{name}".\n{advice}')


def place_of(fault: str, cells: Iterable[Cell]) -> str | None:
    """The file and line of what one of Quarto's or Typst's messages is about, if it quotes that."""
    quoted = re.findall(
        r"TeX math (.+?),? rendering|Unknown (?:var|meta key) (\S+)|citation (\S+)|^ *\d+ │ (.+)",
        fault,
        re.M,
    )
    for words in filter(None, chain(*quoted)):
        for cell in cells:
            if (at := cell.source.find(words.strip())) >= 0:
                return f"{cell.file}, line {cell.line_at(at)}"
    return None


def _blanked(match: re.Match[str], *, keep_first_line: bool = False) -> str:
    """Spaces in its place, so that lines and columns stay as they were."""
    first, end, rest = match[0].partition("\n") if keep_first_line else ("", "", match[0])
    return first + end + re.sub(r"[^\n]", " ", rest)


def _refuse(cell: Cell, match: re.Match[str], problem: str, advice: str) -> NoReturn:
    raise PressrowError(f"{cell.file}, line {cell.line_at(match.start())}: {problem}.\n{advice}")

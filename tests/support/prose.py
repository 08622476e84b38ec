"""A report's words without a kernel or Quarto."""

import re
import sys
from contextlib import contextmanager, nullcontext
from unittest import mock

from pressrow import files
from pressrow.notebook import Context
from pressrow.page import blocks, facts, theme
from pressrow.page.brand import read_brand
from pressrow.page.markdown import Document
from pressrow.page.page import Page
from pressrow.rendering import article as articles
from pressrow.rendering import column
from pressrow.running.notebooks import find_notebooks, read_notebook
from pressrow.settings import load_settings


class AnyFigure(dict):
    def __contains__(self, name):
        return True

    def __missing__(self, name):
        return f"figures/{name}.svg"


def known_facts(settings=None, as_of=None, league="NBA", listed=True):
    settings = settings or load_settings()
    league = {"name": league, "simulated": False, "listed": listed}
    return {
        "as_of": as_of,
        "level": settings.level,
        "settings": settings.model_dump(),
        "league": league,
    }


def section(name, **given):
    """The words of one file under reports/, such as "teams/_week.qmd", given the facts that its code would name."""
    under = name.partition("/")[0] + "/"
    prose = articles.open_prose(
        files.BUNDLED, under, known_facts() | facts.plain(given), AnyFigure()
    )
    cells = [
        cell
        for cell in read_notebook(files.BUNDLED / "reports" / name, "section").cells
        if not cell.is_code
    ]
    text = "\n\n".join(prose.excerpt(cell.template, cell.file, cell.line) for cell in cells)
    return words(articles.finished("", text, prose, None))


def words(article):
    """Headline, summary, prose, and the text of charts and tables, with a line for each paragraph or row."""

    def shown(number):
        block = article.blocks[number]
        rows = [
            block.get("headings", []),
            *([cell["text"] for cell in row] for row in block.get("rows", [])),
        ]
        return "\n".join(
            [*(block.get(part, "") for part in ("title", "note", "alt")), *map(" | ".join, rows)]
        )

    body = re.sub(r"\\(?=[^\w\s])", "", Document(article.text, trusted=True).markdown())
    text = "\n".join(
        [article.findings["headline"], article.findings["summary"], blocks.expanded(body, shown)]
    )
    return re.sub(r"\n+", "\n", text).strip().replace("\N{NO-BREAK SPACE}", " ")


@contextmanager
def _beside(notebook):
    """Its modules can be imported, and another report's of the same name cannot."""
    writers_first = sorted(
        {path.parent for path in notebook.modules},
        key=lambda one: one.is_relative_to(files.BUNDLED),
    )
    with mock.patch.object(sys, "path", [*map(str, writers_first), *sys.path]):
        try:
            yield
        finally:
            for path in notebook.modules:
                sys.modules.pop(path.stem, None)


@contextmanager
def undrawn(folder):
    """Charts are made but not drawn, and their empty files stay out of the cache."""
    with (
        mock.patch.object(theme, "save", lambda plot, path: files.write(path, "")),
        mock.patch.object(column, "_kept", lambda key: folder / "undrawn" / key),
    ):
        yield


def edition(data, settings, folder, reports=("teams", "referees"), *, draw=False):
    """Run the reports' cells in this process. Returns each one's article by name, and the "column"."""
    brand = read_brand(settings.folder)
    theme.use(brand.look, brand.font_files)
    as_of = data.as_of and data.as_of.date()
    known = known_facts(settings, as_of, data.league.name, bool(data.league.teams))
    save = theme.save if draw else lambda plot, path: files.write(path, "")
    made = {}
    for name in reports:
        notebook = find_notebooks(settings.folder)[name]
        context = Context(data, settings, Page(folder / name))
        names = {}
        outputs = []
        with (
            _beside(notebook),
            mock.patch.object(Context, "open", return_value=context),
            mock.patch.object(theme, "save", save),
        ):
            for code in notebook.code:
                outputs.append([])
                try:
                    exec(code, names)
                except SystemExit:
                    break
        made[name] = articles.of_report(notebook, outputs, folder / name, known, settings.folder)
    summaries = [
        {"name": name, "title": one.title, "link": f"{name}/index.html", "pdf": None} | one.findings
        for name, one in made.items()
    ]
    with nullcontext() if draw else undrawn(folder):
        return made | {
            "column": column.of_column("The week", folder, summaries, known, settings.folder)
        }

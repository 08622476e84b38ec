"""Blocks of Markdown, and Markdown to HTML for the pages that are not notebooks."""

import re
from pathlib import Path

from pressrow import files

WITH_BLOCKS = "text/x-pandoc-markdown"  # an output as Quarto gets it; Jupyter shows the plain one beside it


def block(kind: str, source: str) -> str:
    """A Pandoc div, which the files in reports/theme/ style by its class."""
    return f"::: {kind}\n{source}\n:::"


def plain_markdown(source: str) -> str:
    """Without Pandoc's divs, which other readers of Markdown would print."""
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^:::.*$", "", source)).strip() + "\n"


def writers_markdown(source: str) -> str:
    """A writer's Markdown, able to format text and link, but not to run, include or fetch anything."""

    def defuse(match: re.Match[str]) -> str:
        if match["code"]:  # entities are not read in code, so a shortcode is broken by an invisible space
            return match[0].replace("{{<", "{\N{ZERO WIDTH SPACE}{<")
        if match["link"]:
            return match[0]
        return {"![": "[", "---": "***"}.get(match[0].strip()) or f"&#{ord(match[0])};"

    code = r"(?P<code>(?<![`\\])`[^`\n]+`(?![`{]))"
    link = r"(?P<link><https?://[^\s<>{}]+>)"
    unsafe_link = r"(?<=\])\((?!https?://|mailto:|[\w./#-]*\))|(?<=\]):"
    active = r"!\[|(?<=\n\n)--- *$|\A--- *$|[<{$@`\\]|:(?=::)|~(?=~~)"
    text = re.sub("|".join([code, link, unsafe_link, active]), defuse, source.strip(), flags=re.MULTILINE)
    return re.sub(r"(?m)^#(?= )", "##", text)  # the page has its headline


def to_html(source: str) -> str:
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default").render(source)


def render_template(name: str, **values: object) -> str:
    """A Jinja template from reports/site/, with every value escaped."""
    import jinja2

    paths = files.project_files(files.writers_folder(), "reports/site", "*")
    loader = jinja2.FunctionLoader(lambda name: paths[name].read_text(encoding="utf-8"))
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["markdown"] = to_html
    assets = {
        path.suffix[1:]: path.read_text(encoding="utf-8")
        for path in theme_files().values()
        if path.suffix in (".css", ".js")
    }
    return environment.get_template(name).render(**values, assets=assets)


def theme_files() -> dict[str, Path]:
    return files.project_files(files.writers_folder(), "reports/theme", "*") | files.project_files(
        files.writers_folder(), "reports", "_quarto.yml"
    )

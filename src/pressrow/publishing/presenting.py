"""An article in each of its formats. `report` names its folder in the edition, and is empty for the column."""

from collections.abc import Sequence
from pathlib import Path

from pressrow import children, files
from pressrow.page import blocks
from pressrow.publishing import framing, typesetting
from pressrow.publishing.article import Article
from pressrow.publishing.masthead import Masthead


def present(article: Article, masthead: Masthead, edition: Path, report: str, formats: Sequence[str]) -> None:
    folder = edition / report
    for block in article.blocks:
        if block["kind"] == "table":
            files.write(folder / "tables" / "shown" / f"{block['name']}.csv", blocks.as_csv(block))
    with children.pool(2) as pool:
        running = [pool.submit(typesetting.draw_cards, article, masthead, edition, report)]
        if report:
            running.append(pool.submit(typesetting.typeset, article, masthead, edition, report, formats))
        framing.write_markdown(article, masthead, edition, report)
        for task in running:
            task.result()
    frame(article, masthead, edition, report, formats)


def frame(article: Article, masthead: Masthead, edition: Path, report: str, formats: Sequence[str]) -> None:
    """The pages alone, which link to the site once they are on it."""
    folder = edition / report
    if not report:
        framing.write_email(article, masthead, edition)
    if "html" in formats:
        found = (path for pattern in ("*.*", "tables/*.csv", "draws/*") for path in sorted(folder.glob(pattern)))
        offered = [path.relative_to(folder).as_posix() for path in found]
        framing.write_page(article, masthead, edition, report, offered)

"""An article in each of its formats. `report` names its folder, and is empty for a column or a feature."""

from collections.abc import Sequence
from pathlib import Path

from pressrow import children, files
from pressrow.page import blocks
from pressrow.rendering import cards, quarto
from pressrow.rendering.article import Article
from pressrow.rendering.desk import write_desk
from pressrow.rendering.masthead import Masthead
lazy from pressrow.rendering import frames


def present(
    article: Article, masthead: Masthead, edition: Path, report: str, formats: Sequence[str]
) -> None:
    folder = edition / report
    with children.pool(2) as pool:
        running = [pool.submit(cards.draw_cards, article, masthead, edition, report)]
        if not report and masthead.look["logo"]:
            running.append(pool.submit(cards.draw_logo, article, masthead, edition))
        if article.notebook:
            running.append(pool.submit(quarto.typeset, article, masthead, edition, report, formats))
            frames.write_notebook(article, masthead, folder)
        for table in (block for block in article.blocks if block["kind"] == "table"):
            files.write(folder / "tables" / "shown" / f"{table['name']}.csv", blocks.as_csv(table))
        for task in running:
            task.result()
    if article.desk:
        write_desk(article, masthead, edition)
    frames.write_markdown(article, masthead, edition, report)
    frames.write_pages(article, masthead, edition, report, html="html" in formats)

"""The facts that leave a page for its manifest, from which the front page, the feed and the site are made."""

from typing import Any, Literal

from pressrow.settings.section import Section

Verdict = Literal["distinguishable", "not_distinguishable"]


class Findings(Section):
    headline: str | None = None
    summary: str | None = None
    picture: str | None = None  # the first chart's PNG
    picture_alt: str | None = None
    credits: list[str] | None = None  # whose data these are
    lead: str | None = None  # the kind of story that leads the column
    verdict: Verdict | None = None
    whistle_verdict: Verdict | None = None
    diagnostics: dict[str, dict[str, Any]] | None = None  # by fit

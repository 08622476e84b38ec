"""Put a draft on the site. A published edition is never changed: a correction keeps it whole, under versions/."""

import os
import posixpath
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from pressrow import children, clock, files, outputs
from pressrow.archive.site import Site, published_editions
from pressrow.editions import manifest, store
from pressrow.editions.editing import require_settled
from pressrow.editions.manifest import Manifest
from pressrow.errors import PressrowError
from pressrow.page.escaping import one_line
from pressrow.page.text import localized, long_date
from pressrow.rendering import frames, quarto
from pressrow.rendering.article import Article
from pressrow.rendering.desk import PRIVATE, WEEK
from pressrow.rendering.masthead import SENT, Masthead, edition_name
from pressrow.settings import Settings, load_settings

MAX_CORRECTION = 2000  # characters
# One whose figures are no longer published comes down, unless an edition links to it.
PEOPLES_PAGES = ("teams/", "players/", "referees/")
AS_SEALED = (
    "# Editions are checked byte for byte, so git must not change their line ends.\n* -text\n"
)


def latest_draft(out: Path) -> Path:
    """The draft that was built last."""
    drafts = [path.parent for path in out.glob(f"[!.]*/{manifest.NAME}")]
    if not drafts:
        raise PressrowError(f"{out}: no draft to publish.\nRun `pressrow report` first.")
    return max(drafts, key=lambda draft: (draft / manifest.NAME).stat().st_mtime_ns)


def publish(
    draft: str | Path,
    site: str | Path | None = None,
    *,
    correction: str | None = None,
    withdraw: Sequence[str] = (),
    simulated: bool = False,
    settings: Settings | None = None,
    say: Callable[[str], None] = lambda message: None,
) -> Path:
    """Add a draft to the site, by default site/, and return its folder there.

    Publishing the same draft again changes nothing, but puts back whatever has been lost or edited since.
    """
    settings = settings or load_settings()
    draft = Path(draft).absolute()
    site = Path(site).absolute() if site else settings.folder / "site"
    about = _publishable(draft, simulated=simulated)
    require_settled(draft, settings.folder)
    correction = _tidied(correction)
    target = site / edition_name(about["as_of"], about["feature"])
    with files.locked(site), localized(settings.locale):
        editions = published_editions(site)
        before = editions.get(target.name)
        if target.exists() and not before:
            raise PressrowError(
                f"{target} was not published by pressrow.\nMove it, or rename the feature."
            )
        published = _entry(target, draft, before, editions, correction)
        corrected = (
            bool(before)
            and published["corrections"] != editions[target.name]["published"]["corrections"]
        )
        pages = Site(site, settings)
        if before and not corrected and set(manifest.changes(target).values()) <= {"added"}:
            listings = pages.render(editions, {})
        else:
            if corrected:
                _require_whole(target, draft, withdraw)
            with files.staged(target) as staging:
                _copy(draft, staging, about, say)
                _set_on_site(
                    staging,
                    site,
                    published,
                    pages.addresses(target.name, staging),
                    _earlier_versions(target, staging, pages, corrected=corrected),
                )
                listings = pages.render(
                    editions | {target.name: manifest.read(staging)}, {target.name: staging}
                )
                if not pages.is_unrecorded(editions):
                    outputs.require_free(site, listings, by="publish")
                for copy in (
                    manifest.spare(target, staging, site) if before and not corrected else ()
                ):
                    say(
                        f"A published file had been edited, and is restored. The edited one is now {copy}"
                    )
                store.commit(site, staging.parent)
        # These follow from the editions alone, so running again mends them after any interruption.
        if pages.is_unrecorded(editions):
            outputs.write_keeping(site, listings, by="publish")
        else:
            outputs.write(site, listings, by="publish")
        outputs.remove_others(site, listings, among=PEOPLES_PAGES, by="publish")
        if not (site / ".gitattributes").exists():
            files.write(site / ".gitattributes", AS_SEALED)
        elif "* -text" not in files.read_text(site / ".gitattributes").splitlines():
            say(
                f'Add the line "* -text" to {site / ".gitattributes"}, or git may change the editions’ line ends.'
            )
    if not pages.url:
        say(
            "Set site.url in params: until then the feed, the email and link previews have no whole addresses."
        )
    return target


def _publishable(draft: Path, *, simulated: bool) -> Manifest:
    about = manifest.read(draft)
    if ("report" in about and not about.get("feature")) or "published" in about:
        raise PressrowError(
            f"{draft}: not a whole draft edition.\nName a folder such as build/2025-01-13."
        )
    if about["format"] < manifest.FORMAT:
        raise PressrowError(
            f"{draft}: an earlier release built this draft.\nRun `pressrow report` again."
        )
    if about["simulated"] and not simulated:
        raise PressrowError(
            f"{draft}: this edition is of a simulated league.\nTo publish it all the same, add --simulated."
        )
    return about


def _tidied(correction: str | None) -> str | None:
    if (
        correction is not None
        and not 0 < len(correction := one_line(correction).strip()) <= MAX_CORRECTION
    ):
        raise PressrowError(
            f"--correction must have 1 to {MAX_CORRECTION:,} characters.\nSay what was wrong and what changed."
        )
    return correction


def _entry(
    target: Path,
    draft: Path,
    before: Manifest | None,
    editions: dict[str, Manifest],
    correction: str | None,
) -> dict[str, Any]:
    """What the manifest will say of the edition's publication. A correction that it already has is not added again."""
    today = clock.today("America/New_York")
    order = 1 + max((edition["published"]["order"] for edition in editions.values()), default=0)
    now = {"draft": _identity(draft), "order": order, "on": str(today)}
    if before is None:
        if correction:
            raise PressrowError(
                f"{target}: nothing is published for this date, so there is nothing to correct.\nLeave out"
                " --correction."
            )
        return {"date": str(today), "corrections": [], **now}
    published = before["published"]
    latest = [one["text"] for one in published["corrections"][-1:]]
    if published["draft"] == now["draft"] and correction in (None, *latest):
        return published
    if not correction:
        raise PressrowError(
            f'{target} is already published, and this draft differs.\nTo replace it, add --correction "what changed".'
        )
    added = {"date": str(long_date(today)), "day": str(today), "text": correction}
    return published | now | {"corrections": [*published["corrections"], added]}


def _identity(draft: Path) -> str:
    """A hash of what readers get. A draft's source/ also follows params that change nothing in it."""
    public = {
        name: manifest.read((draft / name).parent) | {"files": None}
        if name.endswith(manifest.NAME)
        else digest
        for name, digest in (manifest.sealed(draft) | {manifest.NAME: None}).items()
        if "source" not in name.split("/")[:2] and name not in (*PRIVATE, WEEK)
    }
    return files.digest(public)


def _require_whole(target: Path, draft: Path, withdraw: Sequence[str]) -> None:
    """A correction takes nothing away from readers unless it says so."""
    new = manifest.sealed(draft)
    for name in manifest.sealed(target):
        report, _, file = name.partition("/") if "/" in name else (target.name, "", name)
        if (
            file in ("index.html", "report.pdf")
            and name not in new
            and report not in (*withdraw, "versions")
        ):
            raise PressrowError(
                f"{target / name} is published, but the draft does not have it.\nBuild the whole edition. To take it"
                f" down instead, add --withdraw {report}."
            )


def _copy(draft: Path, staging: Path, about: Manifest, say: Callable[[str], None]) -> None:
    """Only what was sealed. Checking the copy also catches a draft that is rebuilt while it is being read."""
    changes = manifest.changes(draft)
    sealed = manifest.sealed(draft)
    faults = [
        f"{draft / name} was {change}"
        for name, change in changes.items()
        if change != "added" or any(inside.startswith(f"{name}/") for inside in sealed)
    ]
    if not faults:
        for name in [manifest.NAME, *sealed]:
            files.copy(draft / name, staging / name)
        faults = (
            [f"{draft} changed"]
            if manifest.changes(staging) or manifest.read(staging) != about
            else []
        )
    if faults:
        raise PressrowError(f"{faults[0]} after the draft was built.\nRun `pressrow report` again.")
    for name in changes:
        say(f"Not published, since pressrow did not build it: {draft / name}")


def _earlier_versions(
    target: Path, staging: Path, pages: Site, *, corrected: bool
) -> dict[str, Any]:
    """Carry versions/ over, with the edition that is being corrected as the next. Returns their hashes as sealed."""
    if not target.exists():
        return {}
    before = manifest.read(target)
    sealed = manifest.sealed(target)
    hashes = {
        name: digest or files.file_digest(target / name)
        for name, (digest, _) in sealed.items()
        if name.startswith("versions/") and (name in before["files"] or digest is None)
    }
    if (target / "versions").exists():
        shutil.copytree(target / "versions", staging / "versions", symlinks=True)
    if (target / SENT).exists():
        shutil.copytree(target / SENT, staging / SENT, dirs_exist_ok=True)
    if corrected:
        kept = staging / "versions" / str(len(before["published"]["corrections"]) + 1)
        shutil.copytree(
            target,
            kept,
            symlinks=True,
            ignore=lambda at, _: ["versions"] if Path(at) == target else [],
        )
        _put_back(kept, staging)
        hashes |= _forward_links(staging, kept, target.name, pages)
    return hashes


def _put_back(kept: Path, draft: Path) -> None:
    """Files that an edition has lost, where its correction has the very same."""
    same = manifest.sealed(draft)
    for name, entry in manifest.sealed(kept).items():
        if same.get(name) == entry and not (kept / name).exists():
            files.copy(draft / name, kept / name)


def _forward_links(edition: Path, kept: Path, name: str, pages: Site) -> dict[str, str]:
    """A kept version stands two folders deeper than it did. Where its links to the site now land, pages lead on."""
    hashes = {}
    for page in [kept / "index.html", *kept.glob("*/index.html")]:
        links = (
            BeautifulSoup(page.read_bytes(), "html.parser").select("a[href], link[href]")
            if page.is_file()
            else ()
        )
        for parts in (urlsplit(str(link["href"])) for link in links):
            path = unquote(parts.path)
            landing = Path(os.path.normpath(page.parent / path))
            if (
                parts.scheme
                or not path.endswith((".html", ".css"))
                or landing.exists()
                or not landing.is_relative_to(edition)
            ):
                continue
            meant = posixpath.normpath(
                posixpath.join(name, page.parent.relative_to(kept).as_posix(), path)
            )
            at = landing.relative_to(edition).as_posix()
            files.write(landing, pages.forwarding(f"{name}/{at}", meant))
            hashes[at] = files.file_digest(landing)
    return hashes


def _set_on_site(
    edition: Path,
    site: Path,
    published: dict[str, Any],
    pages: dict[str, str],
    earlier: dict[str, Any],
) -> None:
    """Frame the pages with the site's links and any corrections, leave out what only a draft needs, and seal."""
    about = manifest.read(edition)
    masthead = replace(
        Masthead.open(edition), published=True, pages=pages, corrections=published["corrections"]
    )
    reports = manifest.report_names(about)
    with localized(masthead.locale), children.pool(2) as pool:
        list(pool.map(lambda report: _reframe(edition, report, masthead), [*reports, ""]))
    for name in PRIVATE:
        (edition / name).unlink(missing_ok=True)
    for report in reports:
        _seal_on_site(edition / report, site, edition.parent, {}, {})
    shown = "".join(
        map(files.read_text, [*edition.glob("index.html"), *edition.glob("*/index.html")])
    )
    linked = set(re.findall(r'class=who href="(?:\.\./)+([^"]+)"', shown))
    for version in edition.glob(f"versions/*/{manifest.NAME}"):
        linked |= set(manifest.read(version.parent).get("links", ()))
    _seal_on_site(
        edition, site, edition.parent, {"published": published, "links": sorted(linked)}, earlier
    )


def _seal_on_site(
    folder: Path, site: Path, pending: Path, more: Manifest, hashes: dict[str, str]
) -> None:
    """Its large inputs go to the site's store, by way of `pending`."""
    shutil.rmtree(folder / "source")
    stored = {}
    for path in filter(store.belongs, sorted(folder.glob("inputs/**/*"))):
        name = path.relative_to(folder).as_posix()
        stored[name] = store.put(site, pending, path.read_bytes())
        hashes = hashes | {name: files.file_digest(path)}
        path.unlink()
    for path in sorted(folder.glob("inputs/**/"), reverse=True):
        if not any(path.iterdir()):
            path.rmdir()
    manifest.seal(folder, manifest.read(folder) | {"stored": stored} | more, hashes)


def _reframe(edition: Path, report: str, masthead: Masthead) -> None:
    folder = edition / report
    article = Article.open(folder)
    shutil.rmtree(folder / "draws", ignore_errors=True)  # neither a reader nor `verify` needs them
    if masthead.corrections:
        frames.write_markdown(article, masthead, edition, report)
        if (folder / "report.pdf").exists():
            quarto.typeset(article, masthead, edition, report, ["pdf"])
    frames.write_pages(article, masthead, edition, report, html=(folder / "index.html").exists())

"""Run the named parts, or all: speed, growth, studies, replay."""

import os
import sys
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks import samplers, speed, studies
from benchmarks.growth import growth
from benchmarks.measuring import heading, met, scratch, show
from benchmarks.replay import replay
from pressrow.inference import scores
from pressrow.ingest.loading import read_files
from pressrow.referees import models
from pressrow.settings import load_settings

PARTS, LEAGUES = ["speed", "growth", "studies", "replay"], 100


def full_studies(nba, article, settings):
    reports = nba.reports[nba.reports.season >= "2016-17"]
    heading("Simulated leagues", "Leagues", "Called distinguishable", "True rates covered", "Fits retried", "Target")
    for name, crews, spread in (
        ("Identical referees, the article's crews", article, 0),
        ("Identical referees, nine seasons", reports, 0),
        ("A 30% spread, nine seasons", reports, 0.3),
    ):
        called, covered, retried = studies.verdicts(crews, settings, spread, LEAGUES).mean()
        passed = called >= 0.9 and 0.93 <= covered <= 0.97 if spread else called <= 0.05
        show(name, LEAGUES, f"{called:.0%}", f"{covered:.1%}", f"{retried:.0%}", met(passed))

    cases = studies.held_out_seasons(nba.reports, settings, sorted(set(reports.season))[1:])
    heading(f"Held out, {cases.case.nunique():,} reports", "MAE", "Log score", "Minus pooled", "Standard error")
    for row in scores.compare(cases, ["mae", "log_score"], against="pooled").itertuples():
        show(
            row.model,
            f"{row.mae:.3f}",
            f"{row.log_score:.4f}",
            f"{row.log_score_gap:+.4f}",
            f"{row.log_score_gap_se:.4f}",
        )
    held = studies.win_total_coverage(nba, settings)
    print(
        f"\nMid-January intervals held the real wins of {held.mean():.1%} of {len(held)} teams:"
        f" {met(0.91 <= held.mean() <= 0.98)}."
    )


def main(parts):
    if not os.environ.get("PRESSROW_SHARED") or set(parts) - set(PARTS):
        sys.exit(f"usage: PRESSROW_SHARED=<the folder of real data> make bench [ONLY='{' '.join(PARTS)}']")
    shared, settings = Path(os.environ["PRESSROW_SHARED"]).resolve(), load_settings()
    nba, article = (read_files([shared / "data" / name], settings) for name in ("nba", "articles/referees"))
    if "speed" in parts:
        crews = models.Crews(article.reports)
        cost, effective = samplers.yardstick(crews)
        print(f"The yardstick takes {cost.seconds:.1f} s on {os.cpu_count()} cores.")
        speed.editions(shared, nba, cost.seconds)
        samplers.compare(crews, settings, effective / cost.cpu)
    if "growth" in parts:
        growth(shared, settings)
    if "studies" in parts:
        with scratch():
            full_studies(nba, article.reports, settings)
    if "replay" in parts:
        replay(shared)


main(sys.argv[1:] or PARTS)

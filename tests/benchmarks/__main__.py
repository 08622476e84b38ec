"""Run the named parts, or all: speed, growth, studies, whistles, columns, replay."""

import os
import sys
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks import referee_studies, samplers, speed, studies
from benchmarks.columns import replay_columns, series_study
from benchmarks.growth import growth
from benchmarks.measuring import met, scratch
from benchmarks.replay import replay
from pressrow.ingest.pipeline import read_files
from pressrow.referees.graded import models
from pressrow.settings import load_settings

PARTS = ["speed", "growth", "studies", "whistles", "columns", "replay"]


def full_studies(nba, article, settings):
    referee_studies.mistakes(nba, article, settings)
    held = studies.win_total_coverage(nba, settings)
    print(
        f"\nMid-January intervals held the real wins of {held.mean():.1%} of {len(held)} teams:"
        f" {met(0.91 <= held.mean() <= 0.98)}."
    )


def main(parts):
    if not os.environ.get("PRESSROW_SHARED") or set(parts) - set(PARTS):
        sys.exit(
            f"usage: PRESSROW_SHARED=<the folder of real data> make bench [ONLY='{' '.join(PARTS)}']"
        )
    shared, settings = Path(os.environ["PRESSROW_SHARED"]).resolve(), load_settings()
    nba, article = (
        read_files([shared / "data" / name], settings) for name in ("nba", "articles/referees")
    )
    if "speed" in parts:
        crews = models.Crews.of(article)
        cost, effective = samplers.yardstick(crews)
        print(f"The yardstick takes {cost.seconds:.1f} s on {os.cpu_count()} cores.")
        speed.editions(shared, nba, cost.seconds)
        samplers.compare(crews, settings, effective / cost.cpu)
    if "growth" in parts:
        growth(shared, settings)
    if "studies" in parts:
        with scratch():
            full_studies(nba, article, settings)
    if "whistles" in parts:
        with scratch():
            data = read_files([shared / "data/nba", shared / "data/whistles"], settings)
            referee_studies.whistles_and_gains(data, settings)
    if "columns" in parts:
        with_players = read_files(
            [shared / "data" / name for name in ("nba", "players", "rosters")], settings
        )
        replay_columns(with_players, settings)
        series_study(nba, settings)
        series_study(with_players, settings)
    if "replay" in parts:
        replay(shared)


main(sys.argv[1:] or PARTS)

"""Whether one model beats another, once chance is allowed for."""

import numpy as np
import pandas as pd

from pressrow.inference.scores import margin_of_error
from pressrow.teams.evaluation.backtest import METRICS, MODELS


def with_verdicts(scores: pd.DataFrame, level: float, against: str = "forecast") -> pd.DataFrame:
    """The result of `backtest.compare`, with columns added for each metric, say `mae`.

    `mae_reach` is half the width of the gap's interval. `mae_verdict` says that the model `against` "beats" this
    one, "trails" it, or is "level" with it, and is missing with fewer than two shared games. `mae_pairing_helps`
    says that the gap is surer than either model's own mean.
    """
    table = scores.assign(ours=scores.model.isin(MODELS))
    reference = scores.set_index("model").loc[against]
    for metric in METRICS:
        error = scores[f"{metric}_gap_se"]
        reach = margin_of_error(error, level, scores[f"{metric}_shared_games"])
        worse_by = -scores[f"{metric}_gap"] if metric == "log_score" else scores[f"{metric}_gap"]
        verdict = np.select([worse_by > reach, worse_by < -reach], ["beats", "trails"], "level")
        table[f"{metric}_reach"] = reach
        table[f"{metric}_verdict"] = pd.Series(verdict, scores.index).where(reach.notna())
        table[f"{metric}_pairing_helps"] = error < scores[f"{metric}_se"].clip(
            upper=reference[f"{metric}_se"]
        )
    return table

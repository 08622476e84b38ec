"""The example league's fictional players: their true skill, their trades and absences, and their box scores."""

from itertools import product

import numpy as np
import pandas as pd

from pressrow.league.dataset import canonical

GIVEN_NAMES = (
    "Acorn Basalt Comet Dune Ember Fjord Gale Heron Inlet Juniper "
    "Kelp Lichen Marl Nimbus Onyx Pumice Quill Reef"
)
SURNAMES = (
    "Airball Alleyoop Backdoor Bankshot Boxout Buzzer Crossover Dribble Fadeaway Fastbreak Floater Fullcourt "
    "Hookshot Jumpstop Layup Outlet Pivot Putback Swish Tipoff"
)
NAMES = np.array([" ".join(name) for name in product(GIVEN_NAMES.split(), SURNAMES.split())])
# shares of a game
ROLES = np.array([0.73, 0.69, 0.64, 0.58, 0.52, 0.46, 0.4, 0.34, 0.26, 0.2, 0.12, 0.06])
SKILL_SD = 2.4  # points for a whole game on the floor, as box scores show it
HIDDEN_SD = 1.0  # and as they do not
HURT = 0.012  # the chances in a round of games: of going out, of coming back, and of a trade
BACK = 0.12
TRADE = 0.3
# For a whole game on the floor: the league's rate, and the share by which a point of skill raises it.
RATES = {
    "rebounds": (8.8, 0.09),
    "assists": (5, 0.14),
    "steals": (1.5, 0.1),
    "blocks": (1, 0.15),
    "turnovers": (2.8, 0),
}


class Rosters:
    def __init__(self, teams: int, rng: np.random.Generator) -> None:
        self.rng = rng
        # by team and role
        self.players = rng.permutation(len(NAMES))[: teams * len(ROLES)].reshape(teams, -1)
        self.shown = rng.normal(0, SKILL_SD, len(NAMES))
        self.hidden = rng.normal(0, HIDDEN_SD, len(NAMES))
        self.out = np.zeros(len(NAMES), dtype=bool)
        self.fielded: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
        # the rounds played before each trade, the player, and the teams that he left and joined
        self.traded: list[tuple[int | np.integer, ...]] = []

    def pass_summer(self) -> None:
        self.shown = 0.95 * self.shown + self.rng.normal(0, SKILL_SD * 0.31, len(NAMES))
        self.out[:] = False
        for _ in range(len(self.players)):
            self._trade()
        by_promise = np.argsort(
            -self.shown[self.players] + self.rng.normal(0, 2, self.players.shape)
        )
        self.players = np.take_along_axis(self.players, by_promise, axis=1)

    def _trade(self) -> None:
        teams = self.rng.choice(len(self.players), 2, replace=False)
        role = self.rng.integers(len(ROLES))
        self.traded += [
            (len(self.fielded), self.players[one, role], one, other)
            for one, other in (teams, teams[::-1])
        ]
        self.players[teams, role] = self.players[teams[::-1], role]

    def next_round(self) -> np.ndarray:
        """Each team's strength from the players that it now fields."""
        if self.rng.random() < TRADE:
            self._trade()
        self.out ^= self.rng.random(len(NAMES)) < np.where(self.out, BACK, HURT)
        shares = np.where(self.out[self.players], 0, ROLES)
        room = shares * (1 - shares)
        shares += room * ((5 - shares.sum(axis=1)) / room.sum(axis=1))[:, None]
        self.shares = shares
        return (shares * (self.shown + self.hidden)[self.players]).sum(axis=1)

    def play(self, home: np.ndarray, away: np.ndarray) -> None:
        teams = np.column_stack([home, away])
        self.fielded.append(
            (self.players[teams], self.shares[teams], self.shown[self.players[teams]])
        )

    def truth(self, keys: np.ndarray) -> pd.DataFrame:
        """By name: each player's `franchise`, his `skill` above the average on the floor, and whether he is `out`."""
        players = self.players.ravel()
        skill = (self.shown + self.hidden)[players]
        skill -= np.average(skill, weights=self.shares.ravel())
        return pd.DataFrame(
            {"franchise": keys.repeat(len(ROLES)), "skill": skill, "out": self.out[players]},
            NAMES[players],
        )

    def box_scores(self, games: pd.DataFrame) -> pd.DataFrame:
        """`games` are indexed by the order in which they were played. Arrays are by game, side and role."""
        rng = self.rng
        player, share, skill = (
            np.concatenate(part)[games.index] for part in zip(*self.fielded, strict=True)
        )
        share = share * rng.lognormal(0, 0.08, share.shape)
        share *= 5 / share.sum(axis=2, keepdims=True)
        length = (1 + 5 / 48 * games.overtimes.to_numpy())[:, None]
        time = share * length[:, :, None]
        score = games[["home_score", "away_score"]].to_numpy(dtype=int)
        use = share * np.exp(0.06 * skill)
        box = {
            name: rng.poisson(rate * time * np.exp(gain * skill - 0.15))
            for name, (rate, gain) in RATES.items()
        }
        box["points"] = rng.multinomial(score, use / use.sum(axis=2, keepdims=True))
        box["threes_made"] = rng.binomial(box["points"] // 3, 0.35)
        twos = rng.binomial((box["points"] - 3 * box["threes_made"]) // 2, 0.85)
        box["free_throws"] = box["free_throws_made"] = (
            box["points"] - 3 * box["threes_made"] - 2 * twos
        )
        box["shots_made"] = twos + box["threes_made"]
        possessions = (
            45 * length + score.sum(axis=1, keepdims=True) / 4 + rng.normal(0, 2, length.shape)
        )
        left = possessions - (box["shots_made"] + 0.44 * box["free_throws"] + box["turnovers"]).sum(
            axis=2
        )
        misses = rng.multinomial(np.maximum(left / 0.75, 0).round().astype(int), share / 5)
        box["shots"] = box["shots_made"] + misses
        box["threes"] = box["threes_made"] + rng.binomial(misses, 0.42)
        edge = skill - (share * skill).sum(axis=2, keepdims=True) / 5
        margin = (score - score[:, ::-1])[:, :, None]
        box["plus_minus"] = np.rint(
            rng.normal(share * margin + time * edge, 14 * np.sqrt(share * (1 - share).clip(0)))
        )
        box |= {"minutes": _minutes(48 * time, 48 * length[:, :, None]), "player_id": player}
        game, side, _ = at = np.nonzero(share)
        rows = games[["game_id", "date", "season"]].iloc[game].reset_index(drop=True)
        franchises = pd.array(
            games[["home_franchise", "away_franchise"]].to_numpy().ravel(), dtype="str"
        )
        rows = rows.assign(
            franchise=franchises[2 * game + side], player=pd.array(NAMES, dtype="str")[player[at]]
        )
        return canonical(
            "box_scores", rows.assign(**{name: values[at] for name, values in box.items()})
        )


def _minutes(drawn: np.ndarray, length: np.ndarray) -> np.ndarray:
    """Nobody plays more than the whole game. Teammates take the rest."""
    room = np.where(drawn > 0, length - drawn, 0).clip(0)
    spare = (drawn - length).clip(0).sum(axis=2, keepdims=True)
    return np.rint(np.minimum(drawn, length) + spare * room / room.sum(axis=2, keepdims=True)).clip(
        1
    )

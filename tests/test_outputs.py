"""No command replaces a file that it did not write."""

from pathlib import Path

import pytest
from support import samples
from support.running import pressrow, written

from pressrow import outputs
from pressrow.errors import PressrowError

pytestmark = pytest.mark.usefixtures("here")
WINDOW = ["--from", "2024-11-01", "--to", "2024-11-30"]


def test_only_the_same_commands_unedited_file_is_replaced(here):
    for text in ("first", "second"):
        outputs.write(here, {"a.csv": text}, by="check")
    with pytest.raises(PressrowError, match="not written by `pressrow tune`"):
        outputs.write(here, {"b.csv": "new", "a.csv": "third"}, by="tune")
    assert Path("a.csv").read_text() == "second" and not Path("b.csv").exists()

    written("a.csv", "edited")
    with pytest.raises(PressrowError, match="edited since"):
        outputs.write(here, {"a.csv": "third"}, by="check")
    (copy,) = outputs.write_keeping(here, {"a.csv": "third"}, by="check")
    assert (copy.read_text(), Path("a.csv").read_text()) == ("edited", "third")


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        (["backtest", *WINDOW, "--csv", "data/games.csv"], "data/games.csv"),
        (["tune", "--through", "2024-25", "--out", "params/teams.yml"], "params/teams.yml"),
        (["check", "data", "--csv", "mine"], "mine/reports.csv"),
    ],
)
def test_a_writers_file_is_left_as_it_is(command, victim):
    contents = {
        "data/games.csv": samples.GAMES,
        "params/teams.yml": "seed: 3",
        "mine/reports.csv": samples.REPORTS,
    }
    for name, text in contents.items():
        written(name, text)

    assert f"error: {victim} was not written by" in pressrow(*command, fails=True).stderr
    assert Path(victim).read_text() == contents[victim]


def test_a_backtest_can_be_written_again():
    for last in ("2043-11-10", "2043-11-20"):
        pressrow("backtest", "--from", "2043-11-01", "--to", last, "--csv", "out.csv")

    assert "2043-11-19" in Path("out.csv").read_text()

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pressrow.page import text
from pressrow.page.csv import read_csv, write_csv
from pressrow.page.escaping import escape
from pressrow.page.markdown import Document

awkward = (
    st.text("aB1č .,'\"\\`*_{}[]()<>#$@~^|&!-+=:;%/", min_size=1, max_size=20)
    .map(lambda name: " ".join(name.split()))
    .filter(bool)
)


@given(names=st.lists(awkward, min_size=1, max_size=5))
def test_csv_cells_never_start_a_formula_and_read_back(tmp_path_factory, names):
    path, table = (
        tmp_path_factory.getbasetemp() / "names.csv",
        pd.DataFrame({"name": names, "value": -1.5}),
    )

    write_csv(table, path)

    assert not pd.read_csv(path, dtype=str).name.str.match(r"[=+\-@]").any()
    pd.testing.assert_frame_equal(read_csv(path, {"name": "str", "value": "float64"}), table)


@given(st.floats(0, 1))
def test_only_what_is_settled_reads_as_certain(probability):
    assert text.chance(probability) not in ("0%", "100%")
    assert (text.chance(probability, settled=True) in ("0%", "100%")) == (probability in (0, 1))


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (text.signed(-0.04), "0.0"),
        (text.signed(-1.26), "−1.3"),
        (text.count(1, "game"), "one game"),
        (text.count(1230, "game"), "1,230 games"),
        (
            [
                text.with_article(words)
                for words in ("8-fold", "11", "110", "7", "one-point", "eight")
            ],
            ["an 8-fold", "an 11", "a 110", "a 7", "a one-point", "an eight"],
        ),
        (text.listed(["a", "b", "c"]), "a, b and c"),
        ([text.ordinal(n) for n in (1, 12, 22)], ["first", "12th", "22nd"]),
    ],
)
def test_numbers_in_words(found, expected):
    assert found == expected


def test_dollar_signs_in_a_name_are_no_mathematics_in_markdown():
    text = Document(
        f"## {escape('$x$')}\n\nThe {escape('$x$')} won, and $y$ is real.", trusted=True
    ).markdown()

    assert text == "## \\$x\\$\n\nThe \\$x\\$ won, and $y$ is real.\n"

"""Names as links."""

from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import escape

from pressrow.rendering.names import Names

PAGES = {
    "Orlando Magic": "teams/orl.html",
    "Magic": "teams/orl.html",
    "De'Al Ash Jr.": "players/ash.html",
}
NAMES = Names(PAGES, {"Magic": "#0077c0", "ORL": "#0077c0"})


def links(html, **options):
    page = BeautifulSoup(NAMES.marked(html, "../", **options), "html.parser")
    return [(link.text, link["href"]) for link in page.select("a.who")]


def test_the_longest_name_is_linked_however_its_apostrophe_is_spelt():
    assert links("<p>The Orlando Magic’s De&#39;Al Ash Jr.’s night</p>") == [
        ("Orlando Magic", "../teams/orl.html"),
        ("De'Al Ash Jr.", "../players/ash.html"),
    ]


def test_headings_links_other_words_and_the_pages_own_name_are_left():
    assert (
        links('<h2>Magic</h2><p><a href="x">The <b>Magic</b></a> Magical, Magic number, ORL</p>')
        == []
    )
    assert links("<p>Magic</p>", own="teams/orl.html") == []


def test_only_a_rows_own_team_has_its_colour():
    row = "<tr><td>Magic (out)</td><td>Magic</td></tr><tr><td>Magic at Heat</td></tr>"

    assert NAMES.marked(row, "").count("#0077c0") == 1


@given(st.lists(st.sampled_from([*PAGES, " ", "<", "&", "’s", ".", "x"])).map("".join))
def test_no_word_is_changed(text):
    assert (
        BeautifulSoup(NAMES.marked(f"<p>{escape(text)}</p>", ""), "html.parser").text.split()
        == text.split()
    )

"""Any brand file that is valid by Quarto's spec works. The variable font draws each letter as a bar of its weight."""

import shutil
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from pypdf import PdfReader
from support.running import pressrow, written

from pressrow import tools
from pressrow.errors import PressrowError
from pressrow.page import theme
from pressrow.page.brand import read_brand

FONT = Path(__file__).with_name("KiteBlocks.ttf")
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'


@pytest.fixture
def brand(here):
    tools.quarto()
    return lambda text: read_brand(written(here / "reports/_brand.yml", text).parents[1])


@pytest.mark.parametrize(
    ("color", "expected"),
    [
        ("{palette: {primary: '#7A1F3D'}}", {"primary": "#7a1f3d", "link": "#7a1f3d"}),
        (
            "{primary: 'rgb(122 31 61)', danger: 'rgba(200, 80, 0, 0.9)'}",
            {"primary": "#7a1f3d", "danger": "#c85000"},
        ),
        (
            "{primary: 'hsl(0 100% 50%)', danger: navy, link: danger}",
            {"primary": "#ff0000", "link": "#000080"},
        ),
        (
            "{palette: {red: red, wine: '#713'}, primary: red, danger: wine}",
            {"primary": "#ff0000", "danger": "#771133"},
        ),
        (
            "{background: {dark: '#14161A'}, foreground: {dark: '#EEE'}}",
            {"background": "#ffffff", "foreground": "#1d232a"},
        ),
        ("{background: black}", {"foreground": "#e6e8eb"}),
        (
            "{background: transparent, primary: secondary, secondary: teal}",
            {"background": "#ffffff", "primary": "#008080"},
        ),
    ],
)
def test_colors(brand, color, expected):
    assert expected.items() <= brand(f"color: {color}").look["colors"].items()


def test_dark_pages_follow_the_brand_unless_it_has_a_paper_of_its_own(brand):
    for size in (1, 2):
        written(f"reports/{size}.svg", DOT.format(size))
    logo = "logo: {images: {day: 1.svg, night: {path: 2.svg, alt: Kites}}, small: {light: day, dark: night}}"

    both = brand(f"color: {{primary: {{light: navy, dark: gold}}}}\n{logo}").look

    assert (both["dark_colors"]["primary"], both["dark_colors"]["background"]) == (
        "#ffd700",
        "#14161a",
    )
    assert (both["logo"][0], both["dark_logo"][0]) == ("1", "2")
    assert brand("color: {primary: navy}").look["dark_colors"]["primary"] == "#9999cc"
    assert brand("color: {background: ivory}").look["dark_colors"] is None


@pytest.mark.parametrize(
    ("family", "stack", "printed", "remarks"),
    [
        (
            "'Nowhere, IBM Plex Sans, sans-serif'",
            '"Nowhere", "IBM Plex Sans", sans-serif',
            "IBM Plex Sans",
            0,
        ),
        ("serif", "serif", "Libertinus Serif", 0),
        ("{family: system-ui, size: 1rem}", "system-ui", "IBM Plex Sans", 0),
        ("Nowhere", '"Nowhere"', "", 1),
        ("'No</style>where'", '"No/stylewhere"', "", 1),
    ],
)
def test_pages_get_fonts_as_written_and_print_gets_the_first_that_is_here(
    brand, family, stack, printed, remarks
):
    found = brand(f"typography: {{base: {family}}}")

    assert (found.look["stacks"]["base"], found.look["fonts"]["base"], len(found.remarks)) == (
        stack,
        printed,
        remarks,
    )


def test_what_would_need_a_download_gets_a_stand_in_and_one_line(brand):
    fonts = "[{family: Far, source: google}, {family: Afar, source: file, files: ['https://fonts.invalid/a.ttf']}]"

    found = brand(
        f"logo: {{medium: 'https://logos.invalid/a.png'}}\ntypography: {{fonts: {fonts}, base: Far, headings: Afar}}"
    )

    assert (found.look["logo"], found.served, len(found.remarks)) == (None, {}, 3)


@pytest.mark.parametrize("flavor", [None, "woff2"])
def test_a_variable_font_is_served_with_its_range_and_printed_at_each_weight(brand, here, flavor):
    font = TTFont(FONT)
    font.flavor = flavor
    font.save(written(f"reports/kite.{flavor or 'ttf'}", ""))

    found = brand(
        f"typography: {{fonts: [{{family: Alias, source: file, files: [kite.{flavor or 'ttf'}]}}], headings: Alias}}"
    )
    theme.use(found.look, found.font_files)

    assert [(face["family"], face["weight"]) for face in found.look["faces"]] == [
        ("Alias", "100 900")
    ]
    assert [TTFont(path)["OS/2"].usWeightClass for path in found.font_files] == [400, 600, 700]
    drawn_in = font_manager.findfont(
        font_manager.FontProperties(family=[found.look["fonts"]["charts"]])
    )
    assert TTFont(drawn_in)["OS/2"].usWeightClass == 400


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("color: {primary: bleu}", 'the color primary is "bleu"'),
        ("color: {primery: red}", 'Did you mean "primary"'),
        ("logo: absent.png", "is not there"),
        (
            "typography: {fonts: [{family: A, source: file, files: [absent.ttf]}], base: A}",
            "cannot be read",
        ),
    ],
)
def test_a_brand_that_is_not_valid_is_refused(brand, text, message):
    with pytest.raises(PressrowError, match=message):
        brand(text)


def test_a_whole_brand_reaches_the_page_and_the_pdf(brand, here):
    shutil.copy(FONT, written("reports/piece.qmd", "# Words\n\n## More `words`").parent)
    typography = f"""typography:
  fonts: [{{family: Kite Blocks, source: file, files: [{FONT.name}]}}, {{family: Far, source: bunny}}]
  base: {{family: "Far, serif", line-height: 1.4}}
  headings: {{family: Kite Blocks, weight: semi-bold, color: {{light: primary, dark: gold}}}}
  monospace-inline: {{family: monospace, background-color: "#eee"}}
  link: {{decoration: none}}"""
    brand(typography)

    said = pressrow("report", "piece").stderr

    page = Path("build/2044-01-11/piece/index.html").read_text()
    assert (
        said.count("stands in") == 1 and "font-weight: 100 900" in page and "color: #0072b2" in page
    )
    fonts = PdfReader("build/2044-01-11/piece/report.pdf").pages[0]["/Resources"]["/Font"].values()
    assert any("KiteBlocks-SemiBold" in font["/BaseFont"] for font in fonts)

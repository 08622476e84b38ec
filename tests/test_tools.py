import pytest
from support.running import written

from pressrow import files, tools
from pressrow.errors import PressrowError


def test_tools_under_a_space_are_reached_without_one(here, monkeypatch):
    monkeypatch.setenv("PRESSROW_TOOLS", str(here / "my tools"))
    monkeypatch.setattr("tempfile.tempdir", str(here))

    assert " " not in str(tools.home())
    assert tools.home().resolve() == here / "my tools"


def test_the_users_own_tools_are_honoured_and_change_the_cache_key(here, monkeypatch):
    usual = tools.identity()
    monkeypatch.setenv("CMDSTAN", str(written("stan/bin/stanc", "").parents[1]))
    monkeypatch.setenv("QUARTO_PATH", str(written("quarto", "")))

    assert (tools.cmdstan(), tools.quarto()) == (here / "stan", here / "quarto")
    assert tools.compiler_environment() == tools.quarto_environment() == {}
    assert tools.identity() != usual


def test_a_wrong_cmdstan_is_an_error(here, monkeypatch):
    monkeypatch.setenv("CMDSTAN", str(here))

    with pytest.raises(PressrowError, match="Correct CMDSTAN"):
        tools.cmdstan()


def test_a_staged_folder_replaces_the_old_one_only_on_success(here):
    written("out/old.txt", "old")

    with pytest.raises(RuntimeError), files.staged(here / "out") as staging:
        (staging / "new.txt").touch()
        raise RuntimeError
    assert list(files.folder_digests(here)) == ["out/old.txt"]

    with files.staged(here / "out") as staging:
        (staging / "new.txt").touch()
    assert list(files.folder_digests(here)) == ["out/new.txt"]


def test_copying_over_a_shared_file_leaves_its_other_name_alone(here):
    files.share(old := written("old/page.html", "old"), new := here / "new/page.html")

    files.copy(written("other.html", "new"), new)

    assert (old.read_text(), new.read_text()) == ("old", "new")


def test_on_macos_the_compiler_is_told_where_the_sdk_is(here, monkeypatch):
    written("bin/xcrun", "#!/bin/sh\necho /sdk/found").chmod(0o755)
    tools.cmdstan()
    monkeypatch.setattr(tools, "pins", tools.pins().copy)
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setenv("PRESSROW_TOOLS", str(tools.home()))
    monkeypatch.setenv("PATH", str(here / "bin"))
    assert tools.compiler_environment()["SDKROOT"] == "/sdk/found"

    monkeypatch.setenv("PATH", str(here))
    with pytest.raises(PressrowError, match="xcode-select"):
        tools.compiler_environment()

    monkeypatch.setenv("SDKROOT", "/sdk/chosen")
    assert tools.compiler_environment()["SDKROOT"] == "/sdk/chosen"

"""The docs link only to what exists, and name only files, scripts and options that exist."""

import re
from pathlib import Path

import click
import pytest

from citecue.cli import citecue

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("plugin/*/*.md")])
SOURCES = [
    f"/{path.relative_to(ROOT).as_posix()}"
    for pattern in ("*/citecue*/**/*.py", "tests/**/*.py", "plugin/shared/*.ts", "plugin/*/src/**/*.ts")
    for path in ROOT.glob(pattern)
]
COMMANDS = {name: citecue.get_command(click.Context(citecue), name) for name in citecue.list_commands(None)}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"^```.*?^```", "", text_of(page), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    """Returns the anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def options_of(command):
    own = {option for parameter in command.params for option in parameter.opts if option.startswith("--")}
    return own.union(*map(options_of, getattr(command, "commands", {}).values()))


@each_page
def test_links_and_their_anchors_resolve(page):
    def resolves(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    assert [link for link in links if not resolves(link)] == []


@each_page
def test_the_source_files_tests_and_scripts_that_a_page_names_exist(page):
    text = text_of(page)
    files = re.findall(r"`(?!conf\.py)([\w/]+\.(?:py|ts))`", text)  # That one is a Sphinx project's own.
    tests = re.findall(r"\btests/[\w/]+(?:\.py)?", text)
    scripts = [ROOT.joinpath(*name.split(".")) for name in re.findall(r"\bbenchmarks\.(?!md\b)[\w.]*\w", text)]
    assert [name for name in files if not any(source.endswith(f"/{name}") for source in SOURCES)] == []
    assert [name for name in tests if not (ROOT / name).exists()] == []
    assert [path for path in scripts if not (path.is_dir() or path.with_suffix(".py").exists())] == []


@each_page
def test_example_commands_have_the_options_that_they_are_given(page):
    for name, rest in re.findall(r"(?:^|`)citecue (\w+)([^`#\n]*)", text_of(page), flags=re.MULTILINE):
        assert options_in(rest) <= options_of(COMMANDS[name]), f"citecue {name}{rest}"


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_lists_each_command_with_its_options(name):
    reference = text_of(ROOT / "docs" / "reference.md")
    row = re.search(rf"^\| `{name}\b.*", reference, flags=re.MULTILINE)[0]
    filters = re.search(r"^- The filters are .*?\.$", reference, flags=re.DOTALL | re.MULTILINE)[0]
    listed = options_in(row) | (options_in(filters) if "filters" in row else set())
    assert listed == options_of(COMMANDS[name]) - {"--home", "--json"}

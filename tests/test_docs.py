"""The manual names what the product has, and its links lead somewhere."""

import re

import pytest
from docs_examples import PAGES
from support import ROOT

from et_sql.cli.app import app
from et_sql.core import templates


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_exist(page):
    text = page.read_text()
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:sql|et_sql|tests|training|fixtures)/[\w/.]+)`", text)]
    assert [path for path in links + paths if not path.exists()] == []


def test_every_table_and_command_is_listed():
    tables, commands = ((ROOT / "docs" / name).read_text() for name in ("tables.md", "commands.md"))
    assert [name for name in templates.files_in("store/schema") if f"`{name}`" not in tables] == []
    assert [command.name for command in app.registered_commands if f"| `{command.name}" not in commands] == []

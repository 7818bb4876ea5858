"""What `Engine` shows, and which way the imports run."""

import ast
import inspect
import re
from graphlib import TopologicalSorter

from support import ROOT

from et_sql import Engine
from et_sql.cli.app import app

PACKAGE = ROOT / "et_sql"
BELOW_THE_JOBS = {"times", "core", "errors", "runner", "safe_text", "settings", "stop_words", "text_rules"}
METHODS = {name for name, value in inspect.getmembers(Engine, callable) if not name.startswith("_")}


def imports():
    """For each package or module at the top of et_sql, the others that it imports anywhere."""
    graph = {}
    for file in PACKAGE.rglob("*.py"):
        name = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("et_sql"):
                named = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                graph.setdefault(name, set()).update(set(named) - {name, "__version__"})
    return graph


def test_imports_run_one_way():
    order = list(TopologicalSorter(imports()).static_order())
    assert order.index("core") < order.index("loading") < order.index("engine") < order.index("cli")


def test_the_core_and_the_settings_know_no_job():
    upward = {name: others - BELOW_THE_JOBS for name, others in imports().items() if name in BELOW_THE_JOBS}
    assert {name: others for name, others in upward.items() if others} == {}


def test_the_manual_has_every_public_method():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    assert {name for name in METHODS if not re.search(rf"(`|[Ee]ngine\.){name}[(`]", manual)} == set()


def test_every_command_is_a_method():
    assert {command.name for command in app.registered_commands} - METHODS == set()

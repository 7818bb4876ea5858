"""`detect` and `explain` have the same steps, which are listed in the order of the folders."""

import re
from collections import defaultdict
from dataclasses import fields
from itertools import groupby
from operator import attrgetter
from pathlib import PurePath

import pytest
from streams import FIRE, Stream
from support import ROOT, add_posts

from et_sql.core import templates
from et_sql.detection.api import STAGES
from et_sql.detection.stages import RESULTS
from et_sql.detection.tuning import TUNING


def folder_of(step, method):
    """The stage's folder of a step such as `group_terms_2`."""
    path = PurePath(templates.step_path(step.rstrip("_0123456789"), method))
    return "/".join(path.parts[1:-1]).removesuffix(f"/{method}")


@pytest.mark.parametrize("options", [{}, {"block": "6h", "languages": ["en"]}, {"method": "paper"}], ids=str)
def test_explain_prints_exactly_what_detect_runs(engine, options):
    add_posts(engine, Stream(days=5).event("fire", 3, 40, FIRE).rows())
    engine.observer.steps.clear()
    engine.detect(**options)
    ran = [step for step in engine.observer.steps if step not in {f"store {name}" for name in RESULTS.makes}]
    assert sorted(step for step, _ in engine.explain(**options).fetchall()) == sorted(ran)
    assert sorted(step for step, _ in engine.explain().fetchall()) == sorted(ran)
    assert set(RESULTS.makes) < set(ran)


@pytest.mark.parametrize("method", STAGES)
def test_steps_run_stage_by_stage(engine, method):
    folders = [folder_of(step, method) for step, _ in engine.explain(method=method).fetchall()]
    assert [folder for folder, _ in groupby(folders)] == [stage.folder for stage in STAGES[method]]


@pytest.mark.parametrize("method", STAGES)
def test_folders_are_numbered_in_the_order_in_which_they_first_run(method):
    folders = dict.fromkeys(stage.folder for stage in STAGES[method])
    for _, part in groupby(folders, key=lambda folder: folder.startswith("describe/")):
        numbers = [int(PurePath(folder).name.partition("_")[0]) for folder in part]
        assert numbers == sorted(set(numbers))


def test_only_the_two_methods_have_steps_of_one_name():
    owners = defaultdict(list)
    for file in templates.SQL_ROOT.rglob("*.sql"):
        parts = file.relative_to(templates.SQL_ROOT).parts
        if parts[0] not in ("formats", "macros", "store"):
            owners[file.stem].append(next((method for method in STAGES if method in parts), parts[0]))
    shared = {name: sorted(places) for name, places in owners.items() if len(places) > 1}
    assert {name: places for name, places in shared.items() if places != sorted(STAGES)} == {}


def test_the_guides_name_every_stage_and_only_constants_that_exist():
    guide, method = ((ROOT / path).read_text() for path in ("sql/README.md", "docs/method.md"))
    folders = {stage.folder for stages in STAGES.values() for stage in stages}
    assert [folder for folder in folders if f"`{folder}/`" not in guide] == []
    parts = "|".join(field.name for field in fields(TUNING))
    named = re.findall(rf"[`{{](?:tuning\.)?((?:{parts})\.[\w.]+)[`}}]", (guide + method).replace("\\_", "_"))

    assert len(attrgetter(*named)(TUNING)) == len(named) > 1  # an unknown name raises

"""How right the most named places, persons and organizations are: python -m benchmarks.top_names CORPORA_DIR

The answers in right_names/ are model-labelled. A name that has no answer yet is listed as unjudged.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import acos, cos, radians, sin
from pathlib import Path

from et_sql import Engine

TOP_PLACES = 200
TOP_NAMES = 50
EARTH_RADIUS = 6371  # km

# A name has a position if most of its mentions do, as in the product's own lists.
_TOP = """
select name, case when 2 * count(lat) >= count(*) then mode([lat, lon]) filter (lat is not null) end
from et.post_entities where kind = $kind
group by name order by count(distinct post_id) desc, name limit $most
"""
# A crisis is stood for by the event that holds most of its posts.
_CRISES = """
select label, place, lat, lon
from (
    select label, event_id from read_parquet($file) join et.event_posts on post_id = id::varchar
    where label is not null
    group by label, event_id
    qualify row_number() over (partition by label order by count(*) desc, event_id) = 1
)
left join et.event_places using (event_id)
"""


def answers(file: str, corpus: str) -> dict[str, list[str]]:
    lines = (Path(__file__).parent / "right_names" / file).read_text().splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {name: answer for corpora, name, *answer in rows if corpus in corpora.split()}


def is_near(position: list[float], answer: list[str]) -> bool:
    """`answer` is a latitude, a longitude and a radius in km."""
    (lat, lon), (right_lat, right_lon) = map(radians, position), (radians(float(a)) for a in answer[:2])
    cosine = sin(lat) * sin(right_lat) + cos(lat) * cos(right_lat) * cos(lon - right_lon)
    return EARTH_RADIUS * acos(min(cosine, 1)) <= float(answer[2])


@contextmanager
def enriched(file: Path) -> Iterator[Engine]:
    with Engine() as engine:
        engine.load(file)
        engine.detect()
        engine.enrich()
        yield engine


def show(what: str, **groups: list[str]) -> None:
    print(what)
    for title, names in groups.items():
        if names:
            print(f"    {title} ({len(names)}): {'; '.join(names)}")


def judge_names(engine: Engine, corpus: str) -> None:
    kinds = answers("kinds.tsv", corpus)
    for kind in ("person", "organization", "location"):
        names = [name for name, _ in engine.runner.rows(_TOP, {"kind": kind, "most": TOP_NAMES})]
        wrong = [name for name in names if name in kinds and kind not in kinds[name][0].split()]
        unjudged = [name for name in names if name not in kinds]
        show(f"{corpus}: {len(wrong)} wrong of the top {len(names)} {kind}s", wrong=wrong, unjudged=unjudged)


def judge_places(engine: Engine, corpus: str) -> None:
    right = answers("places.tsv", corpus)
    found = dict(engine.runner.rows(_TOP, {"kind": "location", "most": TOP_PLACES}))
    judged = [name for name in found if name in right]
    real = [name for name in judged if right[name] != ["none"]]
    has_one_place = {name for name in real if right[name] != ["several"]}
    pinned = [name for name in judged if found[name]]
    wrong = [name for name in pinned if name not in has_one_place or not is_near(found[name], right[name])]
    unplaced = [name for name in real if not found[name]]
    show(
        f"{corpus}: {len(wrong)} of the top {len(found)} places are placed wrongly, "
        f"and {1 - len(unplaced) / len(real):.1%} of the {len(real)} real ones are placed",
        wrong=wrong,
        unplaced=unplaced,
        unjudged=[name for name in found if name not in right],
    )


def judge_crises(engine: Engine, corpus: str, file: Path) -> None:
    right = answers("crises.tsv", corpus)
    found = {label: place for label, *place in engine.runner.rows(_CRISES, {"file": str(file)})}
    placed = {label: found[label] for label in right if found.get(label, [None])[0]}
    wrong = [f"{label} in {name}" for label, (name, *at) in placed.items() if not is_near(at, right[label])]
    show(
        f"{corpus}: {len(placed) - len(wrong)} of {len(right)} crises lie in the right region",
        wrong=wrong,
        unplaced=[label for label in right if label not in placed],
    )


def main(corpora: Path) -> None:
    for corpus in ("crisis7_ar", "crisis26", "congress2020", "covid_london"):
        file = corpora / f"{corpus}.parquet"
        with enriched(file) as engine:
            if corpus.startswith("crisis"):
                judge_crises(engine, corpus, file)
            if corpus != "crisis7_ar":
                judge_places(engine, corpus)
                judge_names(engine, corpus)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Turns the teacher's rated texts into the files that ship."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import duckdb
import numpy as np
from scipy import sparse

from et_sql import Engine
from et_sql.core.pipeline import Pipeline
from et_sql.core.runner import literal
from et_sql.enrichment.sentiment import LONG_TEXT
from training.sentiment import lexicons
from training.sentiment.student import UNITS, Student, fit

NEGATED = "not_"
PADDING = 12  # terms that are added to each text's count, so that a short one is not too sure
LONGEST = 60
LEAST_USES = 8  # of a pair, or of a word that no list has
VARIANT_USE = 0.05  # what a use counts for in a variant, since the variants of a post repeat its words

Term = tuple[str, str | None]


def distil(rated: Path, folder: Path) -> None:
    """`rated` is a Parquet file of `text`, `negative`, `positive` and `is_variant`."""
    terms, texts, ratings = features(rated)
    column = {term: number for number, (term, next_term) in enumerate(terms) if next_term is None}
    plain = [column.get(term[len(NEGATED) :], -1) if term.startswith(NEGATED) else -1 for term, _ in terms]
    write(terms, fit(texts, ratings, np.array(plain)), folder)


def features(rated: Path) -> tuple[list[Term], sparse.csr_array, np.ndarray]:
    """Texts are cut by the same SQL that cuts the posts to be labelled."""
    with (
        Engine() as engine,
        Pipeline(engine.store, {"long_text": LONG_TEXT}, inputs={"entity_texts": "texts"}) as pipeline,
    ):
        rows = engine.runner.rows
        rows(f"create table rated as from read_parquet({literal(str(rated))})")
        made_up, negative, positive = map(list, zip(*lexicons.negated_examples(), strict=True))
        rows(
            "insert into rated select unnest($texts), unnest($negative), unnest($positive), true",
            {"texts": made_up, "negative": negative, "positive": positive},
        )
        rows("create view texts as select rowid::integer as text_id, * from rated")
        pipeline.make("sentiment_terms")
        rows(f"create temp view used as from {pipeline.table('sentiment_terms')}")
        words = {*lexicons.english_words(), *lexicons.word_valences()}
        silent = subjects([text for (text,) in rows("select text from texts where not is_variant")])
        rows(
            (Path(__file__).parent / "vocabulary.sql").read_text(encoding="utf-8"),
            {"words": sorted(words), "silent": sorted(silent), "least": LEAST_USES, "variant": VARIANT_USE},
        )
        terms = rows("select term, next_term from vocabulary order by number")
        uses = engine.connection.sql("""
            select text_id, number from used join vocabulary using (term) where vocabulary.next_term is null
            union all
            select text_id, number from used join vocabulary using (term, next_term)
        """).fetchnumpy()
        sides = engine.connection.sql("select negative, positive from texts order by text_id").fetchnumpy()
        owners = engine.connection.sql("select text_id from used").fetchnumpy()["text_id"]
    negative, positive = sides.values()
    sizes = np.sqrt(np.bincount(owners, minlength=len(negative)) + PADDING, dtype=np.float32)
    texts = sparse.csr_array((1 / sizes[uses["text_id"]], tuple(uses.values())), (len(sizes), len(terms)))
    return terms, texts, np.c_[negative, (1 - negative - positive).clip(0), positive].astype(np.float32)


def subjects(texts: Sequence[str]) -> set[str]:
    """Names, dates and groups of people. They get no weight, or a topic would inherit its mood in 2016."""
    uses = Counter(word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Za-z]{2,}", text))
    names = {
        word.lower() for word, n in uses.items() if word.istitle() and n >= 3 and n > 2 * uses[word.lower()]
    }
    groups = lexicons.GROUPS.split()
    words = (names - lexicons.word_valences().keys()) | {*groups, *lexicons.DATE_WORDS.split()}
    return words | {word + "'s" for word in words} | {word + "s" for word in groups}


def write(terms: list[Term], student: Student, folder: Path) -> None:
    weights = dict(zip(terms, student.weights, strict=True))
    # The labelled posts have no emoji, so each is given a share of an emoticon's weights.
    for emoji, valence in lexicons.emoji_valences().items():
        weights[emoji, None] = 2 * min(abs(valence), 1) * weights[":)" if valence > 0 else ":(", None]
    english: dict[Term, float] = {(word, None): odds for word, odds in lexicons.english_odds().items()}
    english |= {term: 0 for term in weights if not re.search(r"\w\w|^\w$", term[0])}
    every = list(weights.keys() | english.keys())
    table = np.array([weights.get(term, np.zeros(UNITS)) for term in every]).T.copy()
    columns = {
        "term": np.array([term for term, _ in every], object),
        "next_term": np.array([next_term for _, next_term in every], object),
        "english": np.array([english.get(term, np.nan) for term in every]),
    } | {f"weight_{unit}": column for unit, column in enumerate(table)}
    with duckdb.connect() as connection:
        connection.register("weights", columns)
        connection.sql("""
            select
                term::varchar as term,
                next_term::varchar as next_term,
                try_cast(round(columns(* exclude (term, next_term)) * 10) * 10 as smallint)
            from weights
            order by next_term is not null, term, next_term
        """).write_parquet(str(folder / "weights.parquet"), compression="zstd")

    def sides(pair: np.ndarray) -> dict[str, float]:
        return {"negative": round(float(pair[0]), 3), "positive": round(float(pair[1]), 3)}

    units = [
        {"offset": round(float(offset), 3), **sides(output)}
        for offset, output in zip(student.offsets, student.outputs, strict=True)
    ]
    layer = {"padding": PADDING, "longest": LONGEST, "intercepts": sides(student.intercepts), "units": units}
    (folder / "layer.json").write_text(json.dumps(layer, indent=1) + "\n", encoding="utf-8")

"""Builds et_sql/data/language/words.parquet: python -m training.language

Word rates come from wordfreq, and stop words from spaCy. Both are cut into words as posts are.
"""

import json
import math
from importlib import import_module

import duckdb
import jinja2
import wordfreq

from et_sql.core import templates
from et_sql.detection import tokens

# wordfreq's codes that spaCy, and et-sql with it, spells otherwise.
CODES = {"fil": "tl", "sh": "hr"}
LOWEST_RATE = 2e-6
COMMON_RATE = 1e-4  # languages are told apart by these words alone, so they are filed first

WORDS = """
with cut as (
    select language, rate, is_stop_word, {words} as words
    from (select unnest(from_json($entries, $shape), recursive := true))
)
select
    language,
    word,
    cast(pow(10, round(log10(sum(rate)) * 20) / 20) as float) as rate,
    bool_or(is_stop_word and len(words) = 1) as is_stop_word
from cut, unnest(words) as parts (word)
where not regexp_matches(word, '[0-9]')
group by language, word
having sum(rate) >= $lowest_rate or bool_or(is_stop_word and len(words) = 1)
order by sum(cut.rate) < $common_rate, language, word
"""
SHAPE = [{"language": "varchar", "text": "varchar", "rate": "double", "is_stop_word": "boolean"}]


def entries(source_code: str) -> list[dict[str, object]]:
    code = CODES.get(source_code, source_code)
    rates = wordfreq.get_frequency_dict(source_code, "small")
    stop_words = import_module(f"spacy.lang.{code}.stop_words").STOP_WORDS
    # wordfreq folds case more than posts are folded: it writes ß as ss, and ς as σ.
    return [
        {
            "language": code,
            "text": text,
            "rate": rates.get(text) or rates.get(text.casefold(), LOWEST_RATE / math.e),
            "is_stop_word": text in stop_words,
        }
        for text in sorted({*rates, *stop_words})
    ]


def main() -> None:
    sql_files = jinja2.Environment(loader=jinja2.FileSystemLoader(templates.SQL_ROOT))
    macros = sql_files.get_template("macros/words.sql").module
    values = {
        "entries": json.dumps(
            [row for code in sorted(wordfreq.available_languages()) for row in entries(code)]
        ),
        "shape": json.dumps(SHAPE),
        "lowest_rate": LOWEST_RATE,
        "common_rate": COMMON_RATE,
    }
    sql = WORDS.format(words=macros.careful_words("text"))
    values |= {name: pattern for name, pattern in tokens.PATTERNS.items() if f"${name}" in sql}
    file = templates.DATA_ROOT / "language" / "words.parquet"
    options = "compression zstd, compression_level 19, row_group_size 50000"
    duckdb.execute(f"copy ({sql}) to $file ({options})", values | {"file": str(file)})


if __name__ == "__main__":
    main()

-- One row per hundred words of a long text. DuckDB works on 2,048 rows at once, which whole would fill memory.
select text_id, unnest(regexp_extract_all(text, '(?:\S+\s+){1,100}\S*|\S+')) as text
from {{ ref('entity_texts') }}
where strlen(text) > $long_text

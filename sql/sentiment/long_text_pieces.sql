-- One row per hundred words of a long text. Read whole, a few such texts would be taken for little work, and held in memory.
select text_id, unnest(regexp_extract_all(text, '(?:\S+\s+){1,100}\S*|\S+')) as text
from {{ ref('entity_texts') }}
where strlen(text) > $long_text

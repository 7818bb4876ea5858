-- One row per name that the tagger finds in a text.
{% from 'macros/entities.sql' import name_key %}
with batches as (
    -- The same texts always make the same batches, and so are tagged alike.
    select
        list(text order by hash(text), text_id) as texts,
        list(text_id order by hash(text), text_id) as text_ids
    from {{ ref('entity_texts') }}
    group by hash(text) % (select (count(*) // 4000 + 1)::ubigint from {{ ref('entity_texts') }})
),

found as (
    select text_ids, unnest(from_json(et_tag_names(texts), '[["varchar"]]')) as fields
    from batches
)

select
    text_ids[fields[1]::integer + 1] as text_id,
    fields[2]::integer as start_char,
    fields[3]::integer as end_char,
    fields[4] as kind,
    fields[5] as spelling,
    {{ name_key('spelling') }} as key
from found

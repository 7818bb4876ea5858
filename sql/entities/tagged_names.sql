-- One row per name that the tagger finds in a text.
{% from 'macros/entities.sql' import name_key %}
with batches as (
    -- The same texts always make the same batches, and so are rounded alike.
    select list({'text': text, 'text_id': text_id} order by hash(text)) as members
    from {{ ref('entity_texts') }}
    group by hash(text) % (select (count(*) // 4000 + 1)::ubigint from {{ ref('entity_texts') }})
),

found as (
    select unnest(from_json(et_tag_names(members), $tagged_name_shape), recursive := true)
    from batches
)

select *, {{ name_key('spelling') }} as key
from found

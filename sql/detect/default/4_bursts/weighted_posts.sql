-- One row per post: its day and its spell of that day, its time in hours, how much it counts, and its lead: the words that it opens with.
{% import 'macros/blocks.sql' as blocks with context %}
{% import 'macros/dialect.sql' as dialect %}
{% set bursts = tuning.bursts %}
with timed as (
    select *, {{ dialect.seconds('created_at') }} as second, {{ blocks.day_of('created_at') }} as day from {{ ref('post_words') }}
)

select
    post,
    author,
    day,
    cast(floor((second - $day_origin) / {{ bursts.spell_hours * 3600 }}) - day * {{ 24 // bursts.spell_hours }} as integer) as spell,
    second / 3600 as hour,
    coalesce(weight, 1) as weight,
    least(size, {{ bursts.lead_words }}) as size,
    words[:{{ bursts.lead_words }}] as lead
from timed
left join {{ ref('repeat_weights') }} using (post)

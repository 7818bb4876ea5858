-- One row per post of `source`: its spell of its day, its time in hours, how much it counts, and its lead: the words that it opens with.
{% import 'macros/dialect.sql' as dialect %}
{% set bursts = tuning.bursts %}
select
    post,
    author,
    day,
    cast(floor((second - $day_origin) / {{ bursts.spell_hours * 3600 }}) - day * {{ 24 // bursts.spell_hours }} as integer) as spell,
    second / 3600 as hour,
    coalesce(weight, 1) as weight,
    least(size, {{ bursts.lead_words }}) as size,
    words[:{{ bursts.lead_words }}] as lead,
    word_keys[:{{ bursts.lead_words }}] as lead_keys
from (select *, {{ dialect.seconds('created_at') }} as second from {{ source }} as posts) as timed
left join {{ ref('repeat_weights') }} using (post)

-- One row per post: its day, its time in hours, how much it counts, and its lead: the words that it opens with.
{% import 'macros/blocks.sql' as blocks with context %}
{% import 'macros/dialect.sql' as dialect %}
select
    post,
    {{ blocks.day_of('created_at') }} as day,
    {{ dialect.seconds('created_at') }} / 3600 as hour,
    coalesce(weight, 1) as weight,
    least(size, {{ tuning.bursts.lead_words }}) as size,
    words[:{{ tuning.bursts.lead_words }}] as lead
from {{ ref('post_words') }}
left join {{ ref('repeat_weights') }} using (post)

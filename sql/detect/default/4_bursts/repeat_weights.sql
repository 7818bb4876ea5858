-- One row per post whose words are repeated on its day: how much it counts.
-- A hundred pasted copies count as about 6 posts, and a hundred reposts as 25.
{% import 'macros/dialect.sql' as dialect %}
{% from 'macros/surprise.sql' import exact %}
with wordings as (
    select post, is_repost, {{ dialect.key('day, is_repost, wording') }} as wording
    from {{ ref('post_words') }}
),

repeated as (
    select wording, count(*) as copies from wordings group by wording having count(*) > 1
)

select
    post,
    greatest(
        {{ exact('case when is_repost then pow(copies, %s) else 1 + ln(copies) end / copies' % tuning.bursts.repost_power) }},
        1 / 4096
    ) as weight
from wordings
join repeated using (wording)

-- One row per group: its keywords, the most frequent first. One or two keywords are padded with co-occurring bigrams.
with own as (
    select group_id, list(keyword order by frequency desc, keyword) as keywords
    from {{ ref('keyword_tree') }}
    join {{ ref('event_representatives') }} using (keyword_id)
    group by group_id
),

candidates as (
    select group_id, bigram, sum(frequency) as frequency
    from own
    join {{ ref('keyword_tree') }} using (group_id)
    join {{ ref('co_occurring_bigrams') }} using (keyword_id)
    where len(keywords) <= 2 and not list_contains(keywords, bigram)
    group by group_id, bigram
),

padding as (
    select group_id, list(bigram order by frequency desc, bigram)[:{{ tuning.keywords.padding }}] as bigrams
    from candidates
    group by group_id
)

select group_id, list_concat(keywords, bigrams) as keywords
from own
left join padding using (group_id)
{% if is_update | default(false) %}
union all
select -event_id, keywords from {{ stored('events') }}  -- in case they lapse
{% endif %}

-- One row per post that is heard in this round. A copy has the words of a recent post.
with worded as materialized (
    select id, post, created_at, voice, hash(words) as wording from {{ ref('heard_words') }}
),

recent as not materialized (
    select post, wording from worded
    {% if past %}
    union all
    select post, wording from {{ past.heard_posts }} where post >= $first - {{ tuning.reach }}
    {% endif %}
),

copies as (
    select post
    from recent
    where wording in (select wording from recent group by wording having count(*) > 1)
    qualify post - lag(post) over (partition by wording order by post) <= {{ tuning.reach }}
)

select *, post in (from copies) as is_copy from worded

-- One row per post that is heard in this round, numbered in order of time. A copy has the words of a recent post.
with numbered as (
    select
        id,
        ($first - 1 + row_number() over (order by created_at, id))::integer as post,
        created_at,
        voice,
        hash(words) as wording
    from {{ ref('heard_words') }}
),

compared as (
    select *, coalesce(post - lag(post) over (partition by wording order by post) <= {{ tuning.reach }}, false) as is_copy
    from (
        from numbered
        {% if past %}
        union all
        select * exclude (is_copy) from {{ past.heard_posts }} where post >= $first - {{ tuning.reach }}
        {% endif %}
    )
)

from compared where post >= $first

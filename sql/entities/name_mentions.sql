-- One row per tagged name. A kind that the name seldom has gives way to its usual one.
with names as materialized (
    select
        text_id,
        start_char,
        end_char,
        coalesce(inner_kind, kind) as kind,
        coalesce(inner_key, key) as key,
        coalesce('#' || inner_spelling, tagged.spelling) as spelling
    from {{ ref('tagged_names') }} as tagged
    left join {{ ref('hashtag_names') }} as hashtags using (spelling)
    where hashtags.spelling is null or inner_key is not null
),

votes as (
    select key, kind, sum(uses) as uses
    from (
        select key, kind, 1 as uses from names
        union all
        select key, kind, uses from {{ ref('known_names') }}
    )
    group by key, kind
),

kinds as (
    select
        key,
        kind,
        case
            when uses * 3 <= max(uses) over namesakes then first(kind) over namesakes
            else kind
        end as likely_kind
    from votes
    window namesakes as (partition by key order by uses desc, kind)
)

select text_id, start_char, end_char, likely_kind as kind, key, spelling
from names
join kinds using (key, kind)

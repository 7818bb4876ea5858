-- One row per name among the most named of its kind, with the mood of the posts that name it.
{% import 'macros/mood.sql' as mood %}
with names as (
    select
        kind,
        name,
        {{ mood.columns('felt') }},
        {{ mood.position('named') }}
    from {{ mood.named(ref('known_entities')) }} as named
    join {{ ref('known_sentiment') }} as felt using (post_id)
    group by kind, name
)

from names
qualify row_number() over (partition by kind order by posts desc, name) <= $names
order by kind, posts desc, name

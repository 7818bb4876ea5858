-- One row per post of the answer's list, in order, with its names.
{% import 'macros/mood.sql' as mood %}
{% import 'macros/ranking.sql' as ranking with context %}
with chosen as (
    select id, place from {{ ref('ranked_posts') }} where place <= coalesce($limit, place)
),

mentions as (
    from {{ ref('known_entities') }}
    semi join chosen on post_id = id
)

select listed.* exclude (place), {{ mood.name_lists() }}
from {{ ranking.quoted('chosen') }} as listed
left join {{ mood.names_by_post('mentions') }} on post_id = id
order by place

-- One row per post of the answer's list, in order, with its names.
{% import 'macros/mood.sql' as mood %}
with listed as (
    from {{ ref('ranked_posts') }}
    where place <= coalesce($limit, place)
),

mentions as (
    from {{ ref('known_entities') }}
    semi join listed on post_id = id
)

select listed.* exclude (place), {{ mood.name_lists() }}
from listed
left join {{ mood.names_by_post('mentions') }} on post_id = id
order by place

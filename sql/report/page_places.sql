-- One row per place with a position that an event's panel names: its mood, its events and a few of its posts.
{% import 'macros/mood.sql' as mood %}
{% import 'macros/report.sql' as report %}
with mentions as (
    select found.*
    from {{ ref('known_entities') }} as found
    semi join {{ ref('shown_names') }} using (kind, name)
    where kind = 'location'
),

naming as (
    select named.*, event_id, created_at, label, score
    from {{ mood.named('mentions') }} as named
    join {{ ref('read_members') }} using (post_id)
    join {{ ref('known_sentiment') }} using (post_id)
),

places as (
    select name, {{ mood.columns('naming') }}, {{ mood.position('naming') }}
    from naming
    group by name
    having count(position) > 1  -- a single mention is too often a mistake
    order by posts desc, name
    limit $most_places
),

-- The first post to name the place in each of the events that name it most.
firsts as (
    select name, event_id, count(*) as posts, min((created_at, post_id))[2] as post_id
    from naming
    group by name, event_id
    qualify row_number() over (partition by name order by count(*) desc, event_id) <= 4
),

examples as (
    select name, list(struct_insert({{ report.post('shown', 'felt') }}, event_id := event_id) order by firsts.posts desc, event_id) as examples
    from firsts
    join {{ ref('read_posts') }} as shown on id = post_id
    join {{ ref('known_sentiment') }} as felt using (post_id)
    group by name
)

select name, lat, lon, {{ report.mood('places') }} as mood, examples
from places
join examples using (name)
order by posts desc, name

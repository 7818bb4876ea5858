-- One row per alert: what can be said of it from its posts alone.
{% import 'macros/mood.sql' as mood %}
with counted as (
    select
        alert,
        min(created_at) as started_at,
        nullif(count(distinct lower(coalesce(original_author, author))), 0) as authors,
        {{ mood.columns('felt') }}
    from {{ ref('raised_posts') }}
    left join {{ ref('post_sentiment') }} as felt using (post_id)
    group by alert
)

select
    alert, coalesce(title, left(text, 140)) as title, post_id as title_post_id,
    started_at, posts, authors, coalesce(places, []) as places, label as mood
from counted
left join {{ ref('headlines') }} as headlines on group_id = alert
join {{ ref('best_posts') }} as best using (alert)
left join {{ ref('alert_places') }} using (alert)
qualify row_number() over (partition by alert order by best.place = headlines.place desc, best.place) = 1

-- One row per row of a data frame, in order, with its post's event, mood and the post that it repeats.
{% import 'macros/identity.sql' as identity %}
{% from 'macros/withdrawn.sql' import standing with context %}
with matches as (
    {% if ids_only is defined %}
    select line, id as post_id from {{ inline('keyed_posts') }} semi join {{ ref('posts') }} using (id)
    {% else %}
    select line, coalesce(made.id, plain.id) as post_id
    from (
        select line, id as given_id, {{ identity.made_id('row_number() over (partition by id, digest order by line)') }} as made_id
        from (select *, {{ identity.digest }} as digest from {{ inline('cleaned_posts') }} where is_post)
    )
    left join {{ ref('posts') }} as made on made.id = made_id
    left join {{ ref('posts') }} as plain on plain.id = given_id
    {% endif %}
)

select
    given.* exclude (et_line),
    matches.post_id,
    events.event_id,
    events.story_id,
    events.title as event_title,
    felt.label as mood,
    felt.score as mood_score,
    repeats.kept_id
from (select row_number() over () as et_line, * from {{ rows }}) as given
left join matches on matches.line = given.et_line
left join {{ standing('event_posts') }} as members on members.post_id = matches.post_id
left join {{ stored('events') }} as events on events.event_id = members.event_id
left join {{ stored('post_sentiment') }} as felt on felt.post_id = matches.post_id
left join {{ stored('duplicates') }} as repeats on repeats.post_id = matches.post_id
order by given.et_line

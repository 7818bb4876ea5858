-- One row per event or story of `ids` and value of the column `by`, with the group's own words and its first post.
{% import 'macros/credit.sql' as credit with context %}
{% import 'macros/scope.sql' as scope with context %}
with words as (
    select event_id, value, list(word order by place) as words
    from {{ scope.view('event_group_words') }}
    where place <= 8
    group by event_id, value
),

titles as (
    select event_id, title from {{ stored('events') }}
    union all
    select story_id, title from {{ stored('stories') }}
),

listed as (
    select unnest(ids) as event_id, generate_subscripts(ids, 1) as place from (select cast($ids as integer[]) as ids)
)

select
    groups.event_id as id,
    title,
    groups.* exclude (event_id),
    coalesce(words, []) as words,
    first_post
from {{ scope.view('event_groups') }} as groups
join titles using (event_id)
join listed using (event_id)
left join words on words.event_id = groups.event_id and words.value = groups.value
left join (select id, {{ credit.quoted_post() }} as first_post from {{ stored('posts') }}) on id = first_post_id
order by place, posts desc, usual_share desc, groups.value

-- The rows of one `part` of the evidence for an event or a story, the foremost first.
{% import 'macros/groups.sql' as groups %}
{% import 'macros/scope.sql' as scope with context %}
{% set orders = {
    'authors': 'arrival nulls last, times_reposted desc, author',
    'spread': 'place',
    'reposts': 'original_author is null, sum(reposts) over (partition by lower(original_author)) desc, lower(original_author), '
        ~ 'reposts desc, first_posted_at, author',
    'links': 'is_media, posts desc, first_posted_at, link',
    'sites': 'posts desc, first_posted_at, site',
    'hashtags': 'posts desc, first_posted_at, hashtag',
} %}
{% if part == 'posts' %}
select
    *,
    {% for column in own_columns %}
    {{ groups.extra('$own_names[' ~ loop.index ~ ']') }} as {{ column | quoted }},
    {% endfor %}
from {{ scope.whole_view('event_post_details') }}
where $id in (event_id, story_id)
order by created_at, post_id
{% elif part == 'events' %}
select *
from {{ scope.whole_view('story_events') }}
where story_id in (select story_id from {{ stored('events') }} where $id in (event_id, story_id))
order by step
{% else %}
select * exclude (event_id) from {{ scope.view('event_' ~ part) }} order by {{ orders[part] }}
{% endif %}

-- One row per event and hashtag in its posts, in its commonest spelling.
{% import 'macros/credit.sql' as credit with context %}
{% import 'macros/links.sql' as links with context %}
with uses as (
    select
        event_id,
        post_id,
        created_at,
        author,
        unnest(regexp_extract_all(regexp_replace(text, {{ rules.LINK | literal }}, ' ', 'g'), {{ rules.HASHTAG | literal }})) as spelling
    from {{ credit.members() }}
    where contains(text, '#')
)

select event_id, first(spelling order by uses desc, spelling) as hashtag, {{ links.reach() }}
from (select *, count(*) over (partition by event_id, spelling) as uses from uses)
where regexp_matches(spelling, '\pL')
group by event_id, lower(spelling)

-- One row per text in a sample of all the stored posts, without its links, handles and hashtags.
{% import 'macros/dialect.sql' as dialect %}
{% set step %}(select coalesce(sum(strlen(text)), 0) // $sample_bytes + 1 from {{ stored('posts') }}){% endset %}
select distinct regexp_replace(text, {{ [rules.LINK, rules.MENTION, rules.HASHTAG] | join('|') | literal }}, '|', 'g') as text
from {{ stored('posts') }}
where {{ dialect.is_sampled("coalesce(created_at, 'epoch')", 'strlen(text)', step) }}
    -- A post with no capitals, or with nothing else, says nothing about a word's capitals.
    and regexp_matches(text, '[a-z] [A-Z][a-z]')

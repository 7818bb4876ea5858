-- One row per text in a sample of all the stored posts, without its links, handles and hashtags.
{% import 'macros/dialect.sql' as dialect %}
{% set least_bytes, most_bytes = 500000, 4000000 %}{# between these, as much text as is being read #}
{% set step %}(
    select coalesce(floor(
        (select count(*) from {{ stored('posts') }}) * avg(strlen(text))
        / least(greatest(sum(strlen(text)), {{ least_bytes }}), {{ most_bytes }})
    ), 0)::bigint + 1
    from {{ ref('entity_texts') }}
){% endset %}
-- Materialized, or the pattern would be tried on every post before the sample is taken.
with sampled as materialized (
    select text
    from {{ stored('posts') }}
    where {{ dialect.is_sampled("coalesce(created_at, 'epoch')", 'strlen(text)', step) }}
)

select distinct regexp_replace(text, {{ [rules.LINK, rules.MENTION, rules.HASHTAG] | join('|') | literal }}, '|', 'g') as text
from sampled
-- A post with no capitals, or with nothing else, says nothing about a word's capitals.
where regexp_matches(text, '[a-z] [A-Z][a-z]')

-- One row per post that matches the query. Case and accents are ignored, and words are matched whole.
{% import 'macros/search.sql' as search %}
with terms as materialized (
    from {{ inline('query_terms', query_sql=query_sql | default('$query')) }}
    where if(problem is null, true, error(problem))
),

span as (
    select max(time) filter (field = 'since') as since, min(time) filter (field = 'until') as until
    from terms
),

in_time as not materialized (
    select posts.*
    from {{ ref('posts') }} as posts, span
    where coalesce(created_at >= since, since is null) and coalesce(created_at < until, until is null)
),

lowered as (
    select id, lower(if({{ search.has_accent('text') }}, text || ' | ' || strip_accents(text), text)) as text
    from in_time
),

candidates as (
    -- Links are searched only for a term that could be an address.
    select
        id,
        terms.*,
        {{ search.straight("if(contains(words, '.') or not " ~ search.may_have_link('text') ~ ", text, regexp_replace(text, " ~ rules.LINK | literal ~ ", ' ', 'g'))") }} as text
    from lowered
    join (from terms where field = '') as terms on contains(text, anchor)
),

hits as (
    select id, clause, is_excluded
    from candidates
    where case
        when {{ search.has_words('text', 'words', 'marks') }} then true
        when (is_phrase and contains(words, ' ')) or regexp_full_match(words, '[\pL\pN]+(-[\pL\pN]+)+')
            then {{ search.has_words(search.spaced('text'), search.spaced('words'), 'marks') }}
    end
    {% for field, value in [
        ('from', 'lower(author)'),
        ('lang', "lower(split_part(lang, '-', 1))"),
        ('is', "if(is_repost, 'repost', null)"),
    ] %}
    union all
    select id, clause, is_excluded
    from in_time
    join (from terms where field = '{{ field }}') on value = {{ value }}
    {% endfor %}
    {% for count in ['likes', 'reposts'] %}
    union all
    select id, clause, is_excluded
    from in_time
    join (from terms where field = 'min_{{ count }}') on coalesce({{ count }}, 0) >= try_cast(value as bigint)
    {% endfor %}
),

needed as (
    select count(distinct clause) as clauses
    from terms
    where not is_excluded and field not in ('since', 'until')
),

met as (
    select id
    from (select distinct id, clause from hits where not is_excluded)
    group by id
    having count(*) = (from needed)
),

allowed as not materialized (
    from in_time
    anti join (from hits where is_excluded) using (id)
)

from allowed semi join met using (id)
union all
from allowed where (from needed) = 0

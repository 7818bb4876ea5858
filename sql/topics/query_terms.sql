-- One row per term of the query. A post must match a term of every clause, and no excluded term.
{#- `query_sql` puts another expression, such as a macro's parameter, in place of the bound query. #}
{% import 'macros/search.sql' as search %}
{% set fields = 'from|since|until|lang|is|min_likes|min_reposts' %}
{% set other_operators = 'to|has|url|filter|near|within|place|list|context|entity|[a-z]+(?:_[a-z]+)+' %}

with tokens as (
    select unnest(tokens) as token, generate_subscripts(tokens, 1) as place
    from (
        select regexp_extract_all(
            regexp_replace(regexp_replace({{ query_sql | default('$query') }}, '[“”„]', '"', 'g'), '\pZ', ' ', 'g'),
            '(?i)[-(]*(?:(?:{{ fields }}):)?"[^"]*"?\)*|[^\s"]+'
        ) as tokens
    )
),

-- Brackets change nothing, since OR binds first. They are only checked to hold alternatives alone.
bracketed as (
    select
        place,
        token,
        regexp_matches(token, '^-?[:;=]-?\)$') as is_smiley,
        if(is_smiley, token, regexp_replace(regexp_replace(token, '^(-?)\(+', '\1'), '\)+$', '')) as term,
        sum(regexp_matches(token, '^-?\(')::integer) over (order by place)
            - sum((ends_with(token, ')') and not is_smiley)::integer) over (order by place) > 0 as is_open
    from tokens
),

linked as (
    select
        *,
        coalesce(lag(term) over (order by place) = 'OR', false) as follows_or,
        lead(term) over (order by place) as next_term,
        row_number() over (order by place) as number
    from bracketed
    where term not in ('', 'AND')
),

parts as (
    select
        *,
        count(*) filter (not follows_or and term <> 'OR') over (order by place) as clause,
        regexp_matches(term, '^-.') as is_excluded,
        lower(regexp_extract(term, '(?i)^-?({{ fields }}):', 1)) as field,
        lower(regexp_replace(term, '(?i)^-?(?:(?:{{ fields }}):)?', '')) as given,
        trim(given, '" ') as value
    from linked
),

texts as (
    select
        *,
        starts_with(given, '"') as is_phrase,
        {{ search.straight("regexp_replace(if(" ~ search.has_accent('value') ~ ", strip_accents(value), value), '[*,.;!?]+$', '')") }} as words,
        {{ search.edge('words[1]') }} || if(ends_with(value, '*'), chr(2), {{ search.edge('words[-1]') }}) as marks,
        -- A post without this run of letters cannot match, and is not looked at further.
        coalesce(list_max([(length(run), run) for run in regexp_extract_all(words, '[\pL\pN]+')])[2], words) as anchor,
        timezone('UTC', try_cast(
            regexp_replace(
                regexp_replace(upper(value) || if(length(value) = 10, 'T00:00', ''), '^(.{10})[T_ ](\d+:\d+)(:[\d.]+)?', '\1 \2\3'),
                '^(.{10} \d+:\d+)($|[Z+-])', '\1:00\2'
            ) || if(regexp_matches(value, '^.{11}.*[z+-]'), '', 'Z')
            as timestamptz
        )) as time
    from parts
)

select
    place,
    -- A post has one author, so several from: terms are alternatives.
    if(bool_and(field = 'from') over (partition by clause), 0, clause) as clause,
    is_excluded,
    field,
    case field
        when 'from' then ltrim(value, '@')
        when 'is' then 'repost'
        else value
    end as value,
    time,
    is_phrase,
    words,
    marks,
    anchor,
    case
        when term = 'OR' then 'OR needs a term on each side.'
        when term = 'NOT' then 'Write -word, not NOT word. For the word itself, write not.'
        when is_phrase and not regexp_matches(given, '^".*"$', 's') then 'A quotation mark is not closed.'
        when starts_with(token, '-(') then 'Exclude terms one by one, as in -rain -snow.'
        when is_open and next_term <> 'OR' then 'Brackets can only hold alternatives, as in (rain OR snow).'
        when (is_excluded or field in ('since', 'until')) and (follows_or or next_term = 'OR')
            then term || ' cannot be one side of an OR.'
        when regexp_matches(term, '(?i)^-?(?:{{ other_operators }}):[^/]') and field = ''
            or (field = 'is' and value not in ('repost', 'retweet'))
            then term || ' is not supported. Use from:, since:, until:, lang:, is:repost, min_likes: or min_reposts:, or put it in quotes.'
        when words = '' then term || ' has nothing to look for.'
        when starts_with(field, 'min_') and not regexp_full_match(value, '\d{1,18}')
            then term || ' needs a whole number, as in ' || field || ':100.'
        when field in ('since', 'until') and (is_excluded or time is null or not regexp_matches(value, '^\d{4}-\d\d-\d\d'))
            then term || ' is not a time. Write ' || field || ':2020-03-23 or ' || field || ':2020-03-23T20:30.'
    end as problem
from texts
where term <> 'OR' or number = 1 or follows_or or next_term is null

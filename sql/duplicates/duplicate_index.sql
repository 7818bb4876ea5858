-- One row per post and key that a copy of it, or a post that it copies, must share. A post with none has a NULL.
{% from 'macros/duplicates.sql' import lead_in_pattern, with_copies, without_pauses %}
{% macro run_of(size) %}hash({% for place in range(size) %}terms[skipped + {{ place + 2 }}]{{ ', ' if not loop.last }}{% endfor %}){% endmacro %}
with split as (
    select *, string_split({{ without_pauses('words') }}, ' ') as terms  -- the first and the last are empty
    from {{ ref('comparable_posts') }}
),

-- A text that this one copies could start at any pause among its first few words.
starts as (
    select
        post_id,
        is_cut,
        terms,
        unnest(list_filter([
            0,
            {% for count in range(1, added_words + 1) %}
            if(regexp_matches(words, {{ lead_in_pattern(count) }}), {{ count }}, null),
            {% endfor %}
        ], lambda count: count is not null)) as skipped
    from split
),

sized as (
    select
        *,
        len(terms) - 2 - skipped as size,
        size > 2 * $shared_words as is_long,
        size <= 2 * $shared_words + $added_words as is_brief,
        {{ run_of(shared_words) }} as opening
    from starts
    where skipped = 0 and terms is not null or len(terms) - 2 - skipped >= $shared_words
),

-- Twice the opening's words make a key that far fewer posts share. Only a short text needs the opening itself,
-- with any that could be a short one with words added. In case a key is misspelt, what follows it is one too.
word_keys as (
    select
        post_id,
        is_cut and not is_long as is_short_cut,
        unnest([opening, opening, null]) as opening,
        unnest([
            if(is_brief, opening, null),
            if(is_long, {{ run_of(2 * shared_words) }}, null),
            if(skipped = 0 and size >= 2 * $shared_words, hash(terms[if(is_brief, 1, 2) * $shared_words + 2:], 0), null)
        ]) as key
    from sized
),

unspaced as (
    select post_id, regexp_replace(words, '[^{{ rules.UNSPACED }}]+', '', 'g') as letters
    from {{ ref('comparable_posts') }}
    where if(strlen(words) > length(words), regexp_matches(words, '[{{ rules.UNSPACED }}]'), false)
),

-- Without spaces, the keys are the first run of letters and the second, which an added letter may have shifted.
runs as (
    select post_id, substr(letters, start, $shared_letters) as run
    from (select *, unnest([1, $shared_letters + 1, $shared_letters + 2]) as start from unspaced)
),

keys as materialized (
    select post_id, key, opening, is_short_cut from word_keys where key is not null
    union all
    select distinct post_id, hash(run), null, false from runs where length(run) = $shared_letters
    union all
    select post_id, null, null, null from {{ ref('comparable_posts') }} where words is null
)

{{ with_copies('keys', ref('verbatim_copies')) }}

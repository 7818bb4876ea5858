-- One row per pair of texts that say the same: the words in which they differ name no other place.
{% from 'macros/duplicates.sql' import is_place %}
with pairs as materialized (
    select *, row_number() over () as pair
    from (
        from {{ ref('overlapping_texts') }}
        union all from {{ ref('unmarked_cuts') }}
        union all from {{ ref('misspelt_texts') }}
        union all from {{ ref('padded_texts') }}
    )
),

passages as (
    select pair, shared, string_split(replace(passage, '''s', ''), ' ') as words
    from (select *, unnest(differing) as passage from pairs)
    where passage <> ''
),

phrases as (
    select pair, shared, concat_ws(' ', words[start:stop]) as phrase
    from (
        select *, unnest(range(start, len(words) + 1)) as stop
        from (select *, unnest(range(1, len(words) + 1)) as start from passages)
    )
),

elsewhere as (
    select pair
    from phrases
    where not contains(phrase, '@')
        and not contains(' ' || replace(shared, '''s', '') || ' ', ' ' || phrase || ' ')
        and {{ is_place('phrase', ref('place_keys')) }}
)

select distinct copy, original from pairs anti join elsewhere using (pair)

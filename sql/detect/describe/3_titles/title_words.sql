-- One row per word of an event's best sentence, as it is written: how much it tells, against the one that tells most,
-- and the share of its uses in which the posts have the same telling word before it, and after it.
{% import 'macros/titles.sql' as macros with context %}
{% set labels = tuning.labels %}
with tokens as materialized (
    select
        group_id,
        position,
        token,
        {{ macros.spelt_out('token') }} as spelt,
        if(regexp_matches(spelt, $short_form), spelt, regexp_replace(spelt, $word_edges, '', 'g')) as text,
        shows_names and text[1] <> lower(text[1]) as is_capital,
        list_contains(words, lower(text)) as is_content
    from (
        select group_id, words, regexp_matches(sentence, $small_words) as shows_names, unnest(tokens) as token, generate_subscripts(tokens, 1) as position
        from (select *, string_split(sentence, ' ') as tokens from {{ ref('best_sentences') }})
    )
),

-- A word such as Covid-19 has several parts.
parts as (
    select group_id, position, factor, {{ macros.stem('unnest(parts)') }} as stem, generate_subscripts(parts, 1) as part
    from (
        select
            *,
            case when is_capital then {{ labels.name_weight }}e0 when regexp_matches(text, '^[$£€]?[0-9]') then {{ labels.number_weight }} else 1 end as factor,
            string_split(translate(lower(text), '-''’/', '    '), ' ') || if(contains(text, ' '), [lower(replace(text, ' ', ''))], []) as parts
        from tokens
        where not regexp_matches(text, $no_label)
        {% if method == 'default' %}
            and not regexp_matches(replace(lower(text), ' ', ''), $search_pattern) -- every event of a search has its words
        {% endif %}
    )
),

-- A stem tells only the first time.
weighed as (
    select
        group_id,
        position,
        round(sum(if(is_first, weight * factor, 0)), 6) as weight,
        max(share) as share,
        min_by(stem, part) as first_stem,
        max_by(stem, part) as last_stem
    from (
        select *, row_number() over (partition by group_id, stem order by position, part) = 1 as is_first
        from parts
        join {{ ref('group_stems') }} using (group_id, stem)
    )
    group by group_id, position
),

neighboured as (
    select
        *,
        max(weight) over (title rows between unbounded preceding and unbounded following) as top_weight,
        lag(last_stem) over title as stem_before,
        lead(first_stem) over title as stem_after,
        if(lag(position) over title = position - 1, 1, {{ labels.loose_bond }}) as nearness_before,
        if(lead(position) over title = position + 1, 1, {{ labels.loose_bond }}) as nearness_after
    from weighed
    window title as (partition by group_id order by position)
),

pairs as materialized (
    select group_id, {{ macros.stem('word') }} as stem, {{ macros.stem('next_word') }} as next_stem, round(sum(share), 6) as share
    from {{ ref('group_pairs') }}
    group by all
)

select
    tokens.*,
    pow(own.weight / top_weight, {{ labels.weight_power }}) as weight,
    least(coalesce(before.share / own.share, 0), 1) * nearness_before as needs_before,
    least(coalesce(after.share / own.share, 0), 1) * nearness_after as needs_after
from tokens
left join neighboured as own using (group_id, position)
left join pairs as before on before.group_id = own.group_id and before.stem = stem_before and before.next_stem = first_stem
left join pairs as after on after.group_id = own.group_id and after.stem = last_stem and after.next_stem = stem_after

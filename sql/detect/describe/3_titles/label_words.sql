-- One row per use, in a typical post, of one of its event's most telling words: where it stands, and the text from there on.
-- `rank` counts the words up to it that are no stop words, so two that only stop words part have ranks that follow on.
{% import 'macros/dialect.sql' as dialect %}
with telling as (
    select group_id, word, weight
    from {{ ref('group_words') }}
    qualify row_number() over (partition by group_id order by weight desc, word) <= {{ tuning.titles.label_candidates }}
        or share >= {{ tuning.titles.label_share }}
),

-- A token keeps the space, hyphen or apostrophe before it.
clauses as materialized (
    select
        row_number() over () as clause_id,
        group_id,
        posts,
        regexp_extract_all(clause, $token) as tokens,
        list_transform(tokens, lambda token: lower(ltrim(token, ' -''’'))) as words
    from (select group_id, posts, unnest(regexp_split_to_array(plain, $clause_break)) as clause from {{ ref('sentences') }})
),

ranked as (
    select
        *,
        count(*) filter (not {{ dialect.is_stop_word('word', false) }}) over (partition by clause_id order by position) as rank
    from (select clause_id, group_id, unnest(words) as word, unnest(range(1, len(words) + 1)) as position from clauses)
)

select ranked.*, weight, posts, tokens[position:position + {{ tuning.titles.label_words - 1 }}] as onward
from ranked
join telling using (group_id, word)
join clauses using (clause_id)

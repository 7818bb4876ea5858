-- One row per event with a telling hashtag of two words that names an occasion, such as #VPDebate.
-- Posts that comment on one say little else of what it is. A slogan is not such a name.
{% import 'macros/titles.sql' as macros %}
with leading_words as (
    select group_id, word, weight
    from {{ ref('group_words') }}
    where share >= {{ tuning.titles.topic_share }}
    qualify weight >= {{ tuning.titles.topic_weight }} * max(weight) over (partition by group_id)
),

tags as materialized (
    select group_id, tag, lower(tag[2:]) as word
    from (select group_id, unnest(regexp_extract_all(text, $tag)) as tag from {{ ref('typical_texts') }} where contains(text, '#'))
),

spellings as (
    select group_id, word, weight, tag, count(*) as posts
    from leading_words
    join tags using (group_id, word)
    group by all
)

select group_id, word, tag
from (
    select *, {{ macros.spelt_out('tag') }} as spelt
    from spellings
    qualify row_number() over (partition by group_id, word order by len(string_split(spelt, ' ')) desc, posts desc, tag) = 1
)
where regexp_full_match(spelt, '\S{2,} \S{2,}') and spelt[1] <> lower(spelt[1]) and not regexp_matches(spelt, $slogan)
qualify row_number() over (partition by group_id order by weight desc, tag) = 1

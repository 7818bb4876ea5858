-- One row per event with a telling hashtag of two words that names an occasion, such as #VPDebate.
-- Posts that comment on one say little else of what it is. A slogan is not such a name.
{% import 'macros/titles.sql' as macros with context %}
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
),

spelt as (
    select *, {{ macros.spelt_out('tag') }} as name, string_split(lower(name), ' ') as parts
    from spellings
    qualify row_number() over (partition by group_id, word order by len(parts) desc, posts desc, tag) = 1
)

-- One of the parts must be a word of the event, since capitals mislead in a hashtag such as #NSWfires.
select group_id, word, tag
from spelt
semi join {{ ref('group_stems') }} as stems
    on stems.group_id = spelt.group_id and stem in ({{ macros.stem('parts[1]') }}, {{ macros.stem('parts[2]') }})
where regexp_full_match(name, '\S{2,} \S{2,}') and name[1] <> lower(name[1]) and not regexp_matches(name, $slogan)
qualify row_number() over (partition by group_id order by weight desc, tag) = 1

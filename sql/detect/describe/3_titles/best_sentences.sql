-- One row per event: its sentence with most merit. If that is a remark and no report, it is in quotation marks.
{% set titles = tuning.titles %}
with best as materialized (
    from {{ ref('sentence_merits') }}
    qualify row_number() over (partition by group_id order by merit desc, place, sentence) = 1
),

-- Where nearly all the good sentences are alike but for a name, as race calls are, no one of them speaks for the rest.
of_a_kind as (
    select group_id
    from {{ ref('sentence_merits') }}
    group by group_id
    having count(distinct particular) >= greatest({{ titles.fewest_of_a_kind }}, count(particular) / 2)
        and round(sum(merit) filter (particular is not null) / sum(merit), 6) >= {{ titles.named_share }}
),

-- So the names and numbers that tell them apart are left out.
particulars as (
    select
        group_id,
        list(word) filter (coalesce(share, 0) < {{ titles.common_share }} and (not contains(sentence, word) or regexp_matches(word, '^[0-9]'))) as left_out
    from (select group_id, sentence, unnest(words) as word from best semi join of_a_kind using (group_id) where particular is not null)
    left join {{ ref('group_words') }} using (group_id, word)
    group by group_id
),

worded as (
    select
        best.*,
        if(
            particulars.group_id is null,
            regexp_replace(sentence, $quoted_whole, '\1'),
            list_transform(
                string_split(sentence, ' '),
                lambda token: if(starts_with(token, '@') or regexp_extract(lower(token), '[^[:punct:]’]+') in left_out, '…', token)
            ).array_to_string(' ').regexp_replace('…(?: …)+', '…', 'g')
        ) as said
    from best
    left join particulars on particulars.group_id = best.group_id
)

select
    group_id,
    place,
    words,
    concat(
        if(contains(translate(lower(said), ' -', ''), tags.word), null, tag || ': '),
        if(plainness < 1 and not regexp_matches(said, '["“«]'), '“' || said || '”', said)
    ) as sentence
from worded
left join {{ ref('topic_tags') }} as tags using (group_id)

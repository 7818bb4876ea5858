-- One row per term that the file was collected by. A few terms are that if nearly every post has one of them.
-- They say nothing about any one post, so they make no event.
{% import 'macros/words.sql' as words with context %}
with uses as (
    select distinct id, {{ words.term_of('word') }} as term
    from {{ ref('sample_words') }}
    where word not in (select unnest($dropped_words))
),

sample as (
    select count(distinct id) as posts from uses
),

commonest as (
    select term, count(*) / (from sample) as share, row_number() over (order by count(*) desc, term) as place
    from uses
    group by term
    qualify place <= {{ tuning.bursts.most_search_terms }}
),

-- What each term adds to the posts that commoner ones have.
gains as (
    select place, count(*) / (from sample) as gain
    from (select min(place) as place from uses join commonest using (term) group by id)
    group by place
)

select term
from commonest
left join gains using (place)
where (select sum(gain) from gains) > {{ tuning.bursts.search_coverage }}
    -- If many terms are about as common, they are those of one happening that fills the file.
    and (select min(share) < {{ tuning.bursts.search_lead }} * max(share) from commonest)
    and (
        gain > {{ tuning.bursts.least_search_gain }} or share > {{ tuning.bursts.search_coverage }}
        -- A number that is so common is part of the subject's name.
        or regexp_full_match(term, '[0-9]+') and share > {{ tuning.bursts.search_number_share }}
    )

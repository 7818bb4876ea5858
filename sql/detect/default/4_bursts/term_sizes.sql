-- One row per term that bursts: how common it is in the era in which it is commonest.
select
    term_id,
    max(total) as total,
    max(total / era_posts) as post_share,
    max(total / era_words) as word_share
from {{ ref('term_bursts') }}
group by term_id

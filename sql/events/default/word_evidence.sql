-- One row per word, block and group that is alive in it: how strongly that word says that a post is about the group.
-- It is the log odds of a post that draws part of its words from the group against one that draws them from the rest.
{% from 'macros/surprise.sql' import exact %}
with odds as (
    select
        cluster,
        word_key,
        uses,
        lift * (uses - $discount) / words / (case when is_theme then 0.05 * total else total - $own * uses + $margin * sqrt(uses) end / all_words) as odds
    from {{ ref('group_words') }}
    join {{ ref('group_spans') }} using (cluster)
    cross join (select max(all_words) as all_words from {{ ref('block_weights') }}) as corpus
    qualify rank() over (partition by cluster order by uses * lift desc) <= $model_words
),

alive as (
    select cluster, block
    from {{ ref('group_spans') }}
    join {{ ref('block_weights') }}
        on block >= early - 8 * (middle - early) - 2 and block <= late + 8 * (late - middle) + 2
)

select
    word_key,
    block,
    cluster,
    {{ exact('ln(1 + odds * $event_share / (1 - $event_share)) * least(greatest(lift, 0) / $full_lift, 1)') if full_lift else exact('ln(1 + odds * $event_share / (1 - $event_share))') }} as evidence
from odds
join alive using (cluster)
join {{ ref('word_bursts') }} using (word_key, block)
where evidence > $min_evidence
qualify row_number() over (partition by word_key, block order by uses desc, cluster) <= $rivals

-- One row per word, block and group that is alive in it: how strongly that word says that a post is about the group.
-- It is the log odds of a post that draws 30% of its words from the group, against one that draws all from other posts.
-- A word keeps only the four groups that use it most, so that the work stays in step with the number of posts.
{% from 'macros/surprise.sql' import exact %}
with odds as (
    select
        cluster,
        word_key,
        uses,
        lifted_uses / uses * (uses - 0.75) / words
        / (case when is_theme then 0.05 * total else greatest(total, uses) - 0.9 * uses end / all_words) as odds
    from {{ ref('group_uses') }}
    join {{ ref('group_spans') }} using (cluster)
    join {{ ref('word_totals') }} using (word_key)
    where uses >= 1.5
    qualify rank() over (partition by cluster order by lifted_uses desc) <= 40
),

-- Materialized, or a word would first be joined to every block in which it ever bursts.
wanted as materialized (
    select * from odds join {{ ref('group_blocks') }} using (cluster)
),

alive as (
    select word_key, block, cluster, uses, {{ exact('ln(1 + odds * 0.3 / 0.7) * least(2 * lift, 1)') }} as evidence
    from wanted
    join {{ ref('word_bursts') }} using (word_key, block)
)

select word_key, block, cluster, evidence
from alive
where evidence > 1
qualify row_number() over (partition by word_key, block order by uses desc, cluster) <= 4

-- One row per burst: a term on a day on which it is lifted. Its salience grows with its rise and with its rarity in the file.
-- Bursts are numbered from the most salient, and terms in alphabetical order.
{% from 'macros/surprise.sql' import exact %}
with weighed as (
    select
        lifted.* exclude (term),
        era_posts,
        era_words,
        {{ exact('least(ln(weight / expected), %s) * sqrt(ln(1 + era_posts / greatest(total, 1)))' % tuning.bursts.highest_log_rise) }} as salience
    from {{ ref('lifted_terms') }} as lifted
    join {{ ref('days') }} using (day)
),

numbered as (
    select term_key, cast(row_number() over (order by term) as integer) as term_id
    from (select distinct term_key, term from {{ ref('lifted_terms') }})
)

select cast(row_number() over (order by salience desc, term_id, day) as integer) as burst, term_id, weighed.*
from weighed
join numbered using (term_key)

-- One row per term, as stored: its rates in the last era, without the last day. An update of a large database starts from them.
with last_era as (
    select era, era_words - sum(case when day = $last_day then words else 0 end) as words
    from {{ ref('days') }}
    where era = (select max(era) from {{ ref('days') }}) and $all_posts >= {{ tuning.update.fewest_for_window }}
    group by era, era_words
)

select term, (total - last_weight) / words as rate, (calm_total - last_calm) / words as calm_rate
from {{ ref('term_totals') }}
join last_era using (era)
join {{ ref('terms') }} using (term_key)
where total > last_weight and words > 0

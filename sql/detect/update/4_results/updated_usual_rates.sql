-- One row per term, as stored: those of the window as they are now, and the others thinned by the words of the new days.
with thinning as (
    select any_value(counted_words) / (any_value(era_words) - sum(if(day = $last_day, words, 0))) as kept from {{ ref('days') }}
)

select term, rate * kept as rate, calm_rate * kept as calm_rate
from {{ stored('usual_rates') }}
anti join {{ ref('usual_rates') }} using (term)
cross join thinning
union all
from {{ ref('usual_rates') }}

-- One row for each of an event's most typical posts: those with most of its words and fewest others. A large event has more.
{% set samples = tuning.samples %}
with fits as (
    select lot, sum(weight) as fit
    from (select group_id, lot, unnest(words) as word from {{ ref('event_samples') }})
    join {{ ref('group_words') }} using (group_id, word)
    group by lot
),

placed as (
    select
        lot,
        row_number() over (partition by group_id order by round(standing * fit / sqrt(len(lead) + {{ samples.brevity_limit }}), 6) desc, lot) as place,
        count(*) over (partition by group_id) * {{ samples.all_typical }} / count(*) over () as wanted
    from fits
    join {{ ref('event_samples') }} using (lot)
)

select group_id, place, post_id, standing, words
from placed
join {{ ref('event_samples') }} using (lot)
where place <= least(greatest(wanted, {{ samples.fewest_typical }}), {{ samples.most_typical }})

-- One row per weekly habit of the last era, as stored. An update of a large database takes them over.
select term, weekday, habit_rate
from {{ ref('weekly_habits') }}
join {{ ref('terms') }} using (term_key)
where era = (select max(era) from {{ ref('days') }}) and $all_posts >= {{ tuning.update.fewest_for_window }}

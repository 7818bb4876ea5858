-- One row per date phrase, tense and day of posting, with the day, week, month or year meant, in ISO form.
{% macro nearest(month, day) -%}
list_min(list_transform(
    case when year is null then [year(today) - 1, year(today), year(today) + 1] else [year] end,
    lambda candidate: {
        'distance': abs(try(make_date(candidate, {{ month }}, {{ day }})) - today),
        'date': try(make_date(candidate, {{ month }}, {{ day }}))
    }
))
{%- endmacro %}
with uses as (
    select distinct phrase, looks_back, day_posted as today
    from {{ ref('date_phrases') }}
    join {{ ref('entity_posts') }} using (text_id)
),

options as (
    select
        *,
        {{ nearest('month', 'coalesce(day, 15)') }} as as_written,
        {{ nearest('case when day <= 12 then day end', 'month') }} as swapped,
        (weekday - isodow(today) + 7) % 7 as days_to_weekday,
        (month - month(today) + 12) % 12 as months_to_month
    from uses
    join {{ ref('date_readings') }} using (phrase)
)

select
    phrase,
    looks_back,
    today as day_posted,
    case
        when unit = 'day' then strftime(today + to_days(units_ahead), '%Y-%m-%d')
        when unit = 'week' then strftime(today + to_weeks(units_ahead), '%G-W%V')
        when unit = 'month' then strftime(today + to_months(units_ahead), '%Y-%m')
        when unit = 'year' then strftime(today + to_years(units_ahead), '%Y')
        when weekday is not null then strftime(today + to_days(case
            when direction = -1 then days_to_weekday - 7
            when days_to_weekday = 0 then coalesce(direction, 0) * 7
            when looks_back and direction is null then days_to_weekday - 7
            else days_to_weekday
        end), '%Y-%m-%d')
        when month is null then year::varchar
        when day is null then strftime(case
            when direction = -1 then today + to_months(months_to_month - 12)
            when direction = 1 then today + to_months(coalesce(nullif(months_to_month, 0), 12))
            when looks_back and year is null and direction is null
                then today - to_months((12 - months_to_month) % 12)
            else as_written.date
        end, '%Y-%m')
        -- 3/11 is read in the order that is possible, or that is much the nearer to the post.
        else strftime(case
            when not may_be_swapped or month = day or swapped.date is null then as_written.date
            when as_written.date is null then swapped.date
            when as_written.distance * 3 < swapped.distance then as_written.date
            when swapped.distance * 3 < as_written.distance then swapped.date
        end, '%Y-%m-%d')
    end as name
from options

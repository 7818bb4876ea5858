-- One row per distinct date phrase, with the parts that it states. Those that it leaves open are NULL.
with phrases as (
    select
        phrase,
        regexp_extract(phrase, '^(\d{4})-(\d+)-(\d+)$', ['year', 'month', 'day']) as iso,
        regexp_extract(
            phrase, '(?:^| )(\d\d?)[/.-](\d\d?)(?:[/.-](\d+))?$', ['first', 'second', 'year']
        ) as digits,
        regexp_extract(phrase, '(\w+) (day|week|month|year)s?(?: ago)?$', ['amount', 'unit']) as stretch,
        list_position($months, regexp_extract(phrase, $month_pattern)[:3]) as named_month
    from (select distinct phrase from {{ ref('date_phrases') }})
)

select
    phrase,
    case
        when length(digits.year) = 2 then year(strptime(digits.year, '%y'))
        else try_cast(regexp_extract(phrase, '\d{4}') as integer)
    end as year,
    coalesce(named_month, try_cast(iso.month || digits.first as integer)) as month,
    try_cast(case
        when named_month is null then iso.day || digits.second
        else regexp_extract(phrase, '\b(\d\d?)(?:\D|$)', 1)
    end as integer) as day,
    digits.first <> '' as may_be_swapped,
    list_position($weekdays, string_split(phrase, ' ')[-1]) as weekday,
    case
        when regexp_matches(phrase, '^(last|this past) | ago$') then -1
        when regexp_matches(phrase, '^(next|this coming|in) ') then 1
        when phrase like 'this %' then 0
    end as direction,
    case when list_contains($day_words, phrase) then 'day' else nullif(stretch.unit, '') end as unit,
    coalesce(
        ($days_ahead)[list_position($day_words, phrase)],
        direction * coalesce(
            try_cast(stretch.amount as integer), list_position($number_words, stretch.amount), 1
        )
    ) as units_ahead
from phrases

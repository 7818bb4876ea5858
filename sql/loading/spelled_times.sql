-- One row per mapped record whose time is text or a number, with that time in UTC as created_at.
{% from 'macros/reading.sql' import unpadded %}
{# Hours east of UTC. Names with several meanings, such as IST, BST and CST, are left to --input-zone. #}
{% set zone_names = {
    'z': 0, 'utc': 0, 'gmt': 0, 'ut': 0, 'wet': 0, 'west': 1, 'cet': 1, 'cest': 2, 'eet': 2, 'eest': 3, 'msk': 3,
    'wat': 1, 'sast': 2, 'eat': 3, 'pkt': 5, 'wib': 7, 'sgt': 8, 'hkt': 8, 'jst': 9, 'kst': 9, 'awst': 8,
    'aest': 10, 'aedt': 11, 'nzst': 12, 'nzdt': 13, 'brt': -3, 'est': -5, 'edt': -4, 'cdt': -5, 'mst': -7,
    'mdt': -6, 'pst': -8, 'pdt': -7, 'akst': -9, 'akdt': -8, 'hst': -10,
} %}
{% set clock = 't?(\\d\\d?):(\\d\\d)(?::(\\d\\d))?(?:[.,]\\d+)?\\s*(?:([ap])\\.?m\\b\\.?)?\\s*'
    ~ '(?:(?:utc|gmt)?([+-])(\\d\\d?):?(\\d\\d)?\\b|([a-z]{1,5})\\b)?' %}
{% set day_and_month = '%m %d' if date_order == 'mdy' else '%d %m' %}
{# Each month's names, in English, French, German, Spanish, Portuguese, Italian and Dutch, then its number. #}
{% set month_names = ' january januari janvier janeiro janner enero gennaio 1 february februari fevrier febrero'
    ~ ' fevereiro febbraio 2 march mars marzo marco maart mrz mrt 3 april aprile avril abril 4 mayo maio maggio mei 5'
    ~ ' june junio junho juin giugno 6 july julio julho juillet luglio 7 augustus aout agosto 8 september septembre'
    ~ ' septiembre setembro settembre 9 october octobre octubre oktober outubro ottobre 10 november novembre novembro'
    ~ ' noviembre 11 december decembre dezember dezembro diciembre dicembre 12' %}
with written as (
    select *, {{ unpadded('time::varchar') }} as written
    from {{ rows }}
),

-- What programs write. Only the other times go through the slower steps below.
common as (
    select
        *,
        case
            {% if time_format %}
            {% set stated = 'try_strptime(written, %s)' % time_format | literal %}
            when {{ stated }} is not null then {{ 'make_timestamp(epoch_us(%s))' % stated if '%z' in time_format else from_local(stated) }}
            {% endif %}
            when contains(written, ' +0000 ') then try_strptime(written, '%a %b %d %H:%M:%S +0000 %Y')
            when regexp_full_match(written, '\d{4}-\d\d-\d\d[T ][\d:.]+(Z|\+00(:?00)?)')
                then try_cast(written as timestamp)
            when regexp_full_match(written, '\d{4}-\d\d-\d\d([T ]\d\d:[\d:.]+)?')
                then {{ from_local('try_cast(written as timestamp)') }}
            {% if not time_format %}
            -- Since 1970, in seconds, milliseconds, microseconds or nanoseconds, if that is between 1989 and 2033.
            -- Outside those years, such digits are far likelier to be a date.
            when regexp_full_match(written, '([6-9]|1\d)\d{8}(\d{3}|\d{6}|\d{9})?(\.\d*)?') then make_timestamp(
                left(split_part(written, '.', 1), 9 + (length(split_part(written, '.', 1)) % 3))::bigint * 1000000
            )
            when regexp_full_match(written, '(19|20)\d{6}([T _-]?(\d\d){1,3})?') then {{ from_local(
                "try_strptime(rpad(regexp_replace(written, '[T _-]', ''), 14, '0'), '%Y%m%d%H%M%S')"
            ) }}
            when regexp_full_match(written, '\d{8}T\d{6}Z') then try_strptime(written, '%Y%m%dT%H%M%SZ')
            -- A spreadsheet's count of days.
            when regexp_full_match(written, '[3-6]\d{4}([.,]\d+)?') then {{ from_local(
                "timestamp '1899-12-30' + to_seconds(round(replace(written, ',', '.')::double * 86400))"
            ) }}
            {% endif %}
        end as common
    from written
)
{%- if on_spark is defined %}

-- The two engines read what people type in different ways, so Spark stops here, after ISO times with an offset.
select
    * exclude (written, common),
    coalesce(common, case when regexp_full_match(written, '\d{4}-\d\d-\d\d[T ]\d\d:\d\d:[\d.]+[+-]\d\d:?\d\d')
        then make_timestamp(epoch_us(try_cast(written as timestamptz)))
    end) as created_at,
    false as order_is_unclear,
    false as zone_is_unclear
from common
{% else %},

others as (
    select
        *,
        case when common is null and {{ not time_format }} then strip_accents(lower(written))
            .regexp_replace('[\x{a0}\x{202f}年月日]|\(.*\)$|\b(?:uhr|uur)$', ' ', 'g')
            .regexp_replace('\b(\d\d?) ?h ?(\d\d)\b', '\1:\2')
        end as other
    from common
),

pieces as (
    select
        *,
        regexp_extract(
            other, '{{ clock }}', ['hour', 'minute', 'second', 'half', 'sign', 'zone_hours', 'zone_minutes', 'zone']
        ) as clock,
        -- The date alone, as three words.
        other
            .regexp_replace('{{ clock }}', ' ')
            .regexp_replace('(\d)(?:st|nd|rd|th|er)\b', '\1')
            .regexp_replace(
                '(?:\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of|del?|as?|las?|alle|[ou]m)\b|[^\pL\d])+', ' ', 'g'
            )
            .regexp_replace('^\D+(\d+ \pL+ \d)', '\1') -- a weekday in any language
            .trim() as date_words
    from others
),

-- A month's name, or the start of one, becomes the English one's first three letters.
dates as (
    select
        * exclude (date_words),
        regexp_extract(date_words, '\pL{3,}') as month_name,
        if(month_name = '', date_words, replace(date_words, month_name, strftime(make_date(2000, regexp_extract(
            substr('{{ month_names }}', nullif(strpos('{{ month_names }}', ' ' || month_name), 0)), '\d+'
        )::integer, 1), '%b'))) as day
    from pieces
),

local_times as (
    select
        *,
        {% if date_order in ('dmy', 'mdy') %}
        false as order_is_unclear,
        {% else %}
        regexp_full_match(day, '\d\d? \d\d? (\d\d){{ '' if date_order else '?' }}\d\d')
            and try_cast(split_part(day, ' ', 1) as integer) <> try_cast(split_part(day, ' ', 2) as integer) as order_is_unclear,
        {% endif %}
        case
            when order_is_unclear then null
            when regexp_full_match(day, '[3-6]\d{4}') then timestamp '1899-12-30' + to_days(day::integer)
            when not regexp_full_match(day, '\w+ \w+ \w+') then null
            when regexp_matches(day, '^\d{4} ') then try_strptime(day, ['%Y %m %d', '%Y %b %d'])
            when regexp_matches(day, ' \d{4}$') then try_strptime(day, ['{{ day_and_month }} %Y', '%b %d %Y', '%d %b %Y'])
            else try_strptime(day, {{ ['%y %m %d', '%y %b %d'] if date_order == 'ymd' else [day_and_month ~ ' %y', '%d %b %y', '%b %d %y'] }})
        end::date + try(make_time(
            case
                when clock.half = '' then coalesce(try_cast(clock.hour as integer), 0)
                else try_cast(clock.hour as integer) % 12 + if(clock.half = 'p', 12, 0)
            end,
            coalesce(try_cast(clock.minute as integer), 0),
            coalesce(try_cast(clock.second as integer), 0)
        )) as local_time,
        case
            when clock.sign <> '' then (clock.sign || '1')::integer
                * (try_cast(clock.zone_hours as integer) * 60 + coalesce(try_cast(clock.zone_minutes as integer), 0))
            else 60 * {{ zone_names.values() | list }}[list_position({{ zone_names | list }}, clock.zone)]
        end as minutes_east
    from dates
)

select
    * exclude (written, common, other, clock, month_name, day, local_time, minutes_east),
    case
        when common is not null then common
        when minutes_east is not null then local_time - to_minutes(minutes_east)
        {% if zone %}
        else {{ from_local('local_time') }}
        {% else %}
        when clock.zone = '' then local_time
        {% endif %}
    end as created_at,
    local_time is not null and minutes_east is null and clock.zone <> '' as zone_is_unclear
from local_times
{% endif %}

-- One row per event: when it broke. That is the tick after which its share of the file's posts most exceeds its share before,
-- by the Poisson log-likelihood ratio, times the part of its posts that were still to come.
-- One that already has a fair share of the file's opening posts is under way from its first.
{% from 'macros/surprise.sql' import surprise %}
{% set times = tuning.times %}
{% macro ticks(hours) %}cast(ceil({{ hours }} * $pace * 60 / $tick_minutes) as bigint){% endmacro %}
{% macro counts(name, partition='', steady=0) %}
        {% for stretch, hours in (('before', times.before_hours), ('lately', times.lately_hours)) %}
        sum(posts) over ({{ partition }} order by tick range between {{ ticks(hours) }} preceding and current row) - posts
        {% if steady %}+ {{ steady }} * least({{ ticks(hours) }}, tick - min(tick) over ()) {% endif %}as {{ name }}_{{ stretch }},
        {% endfor %}
        {% for hours in times.after_hours %}
        sum(posts) over ({{ partition }} order by tick range between current row and {{ ticks(hours) }} following)
        {% if steady %}+ {{ steady }} * {{ ticks(hours) }} {% endif %}as {{ name }}_after_{{ loop.index }},
        {% endfor %}
{% endmacro %}
{% set steady = '%s * $all_posts / $file_days / greatest($hours_in_day * 60 / $tick_minutes, 1)' % times.steady_share %}
-- A thin, steady flow is added to the file's posts, so that silence counts too. In a search, an event may be all that there is.
with file_ticks as (
    select
        tick,
{{ counts('file', steady=steady) }}
        sum(posts) over (order by tick) - posts as file_so_far,
        posts as file_posts,
        seconds
    from (
        select cast(floor(minute / $tick_minutes) as bigint) as tick, cast(sum(posts) as double) as posts, cast(sum(seconds) as double) as seconds
        from {{ ref('post_minutes') }}
        group by tick
    )
),

counted as (
    select
{{ counts('own', 'partition by group_id') }}
        sum(posts) over (partition by group_id order by tick) - posts as own_so_far,
        *
    from {{ ref('event_ticks') }}
),

-- Half a post at the later share stands in for what an empty stretch before cannot show.
-- The last hours count too, so that the morning after a quiet night is no start.
scored as (
    select
        *,
        {% for hours in times.after_hours %}
        {% set own, file = 'own_after_%d' % loop.index, 'file_after_%d' % loop.index %}
        {{ surprise(own, '(%s * greatest((own_before + 0.5) / (file_before + 0.5 * %s / %s), (own_lately - 1) / (file_lately + 1)))' % (file, file, own)) }} {{ 'as sharpness' if loop.last else '+' }}
        {% endfor %}
        , file_so_far < greatest(least({{ times.opening_share }}, {{ times.opening_days }} / $file_days) * $all_posts, 1) as is_opening
    from counted
    join file_ticks using (tick)
),

judged as (
    select
        group_id,
        sum(posts) as all_posts,
        max(own_lately + posts) as busiest_posts,
        coalesce(
            sum(posts) filter (is_opening) >= {{ times.fewest_opening_posts }}
            and sum(posts) filter (is_opening) / max(file_so_far + file_posts) filter (is_opening)
            >= {{ times.least_opening_rise }} * sum(posts) / max(file_so_far + file_posts)
            and min(file_so_far + file_posts * greatest(1 - ((tick + 1) * $tick_minutes * 60 - epoch(first_at)) / seconds, 0))
            * sum(posts) filter (is_opening) / max(file_so_far + file_posts) filter (is_opening) < {{ times.telling_silence }},
            false
        ) as is_under_way
    from scored
    group by group_id
)

select
    group_id,
    first_at as started_at,
    first_post_id,
    is_under_way,
    round(own_after_{{ times.after_hours | length }} / all_posts, 6) as suddenness,
    round(busiest_posts / all_posts, 6) as busiest_share
from scored
join judged using (group_id)
qualify row_number() over (partition by group_id order by has_good_post desc, if(is_under_way, 0, round(sharpness * (1 - own_so_far / all_posts), 6)) desc, tick) = 1

-- One row per day that has posts, as stored.
{% if method == 'paper' %}
select * from {{ ref('day_checksums') }}
{% else %}
select
    day,
    post_count,
    checksum,
    {% if windowed %}
    coalesce(days.posts, before.weight) as weight,
    coalesce(days.words, before.words) as words,
    {% else %}
    posts as weight,
    words,
    {% endif %}
    day <> $last_day as is_in_rates
from {{ ref('day_checksums') }}
left join {{ ref('days') }} as days using (day)
{% if windowed %}
left join (select day, weight, words from {{ stored('analysed_days') }}) as before using (day)
{% endif %}
{% endif %}

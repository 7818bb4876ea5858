-- One row per pair of bursts that are in the same posts far more often than their shares of the file would have it.
-- Its strength takes no account of its posts, since a pair that two happenings share would have most.
{% from 'macros/surprise.sql' import surprise %}
with counted as (
    select left_burst, right_burst, sum(weight) as posts
    from {{ ref('burst_pairs') }}
    group by left_burst, right_burst
    having sum(weight) >= {{ tuning.seeds.fewest_posts }}
),

compared as (
    select
        left_burst,
        right_burst,
        counted.posts,
        days.posts * left_term.post_share * right_term.post_share as by_chance,
        a.salience + b.salience as strength
    from counted
    join {{ ref('term_bursts') }} as a on a.burst = left_burst
    join {{ ref('term_bursts') }} as b on b.burst = right_burst
    join {{ ref('term_sizes') }} as left_term on left_term.term_id = a.term_id
    join {{ ref('term_sizes') }} as right_term on right_term.term_id = b.term_id
    join {{ ref('days') }} as days on days.day = a.day
)

select left_burst, right_burst, strength
from compared
where posts > {{ tuning.seeds.least_rise }} * by_chance and {{ surprise('posts', 'by_chance') }} > {{ tuning.seeds.least_surprise }}

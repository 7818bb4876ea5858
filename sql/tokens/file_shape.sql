-- One row: whether the file holds one event only. Such a file is brief, and has words that 30% of its posts share.
-- So has a week's collection on one subject, but an event also fades away, or its posts share several such words.
with posts as (
    select count(*) as posts, quantile_disc(epoch(created_at), [0.1, 0.5, 0.9, 0.98]) as times
    from (select distinct id, created_at from {{ ref('sample_words') }})
),

common as (
    select count(*) / any_value(posts) as share
    from {{ ref('sample_words') }}, posts
    where word not in (select unnest($dropped_words))
    group by word
    having share >= 0.3
),

shape as (
    select
        times[3] - times[1] as span,
        times[2] - times[1] < 0.45 * span and times[4] - times[3] > 0.15 * span as fades,
        (select coalesce(sum(share), 0) from common) as shared_words
    from posts
)

select coalesce(span <= 31 * 86400 and (fades and shared_words > 0 or shared_words >= 2.5), false) as is_one_event
from shape

-- One row per day with posts about the weather, found by et-sql's stored topic search.
select
    cast(created_at as date) as day,
    count(*) as posts,
    count(*) filter (label = 'negative') as negative
from results.et.topic('storm OR flood*', db := 'results')
group by day

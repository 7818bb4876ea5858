-- One row per alert whose best posts name places. Only each text itself is read, so later posts can change nothing.
with named as (
    select alert, min(ltrim(spelling, '#')) as place, count(distinct post_id) as posts
    from {{ ref('best_posts') }}
    join {{ ref('entity_texts') }} using (text)
    join {{ ref('tagged_spans') }} using (text_id)
    where kind = 'location' and chance >= {{ tuning.place_chance }}
    group by alert, lower(ltrim(spelling, '#'))
)

select alert, list(place order by posts desc, place)[:{{ tuning.places }}] as places
from named
join (select alert, count(*) as best from {{ ref('best_posts') }} group by alert) using (alert)
where posts >= greatest({{ tuning.place_share }} * best, 2)
group by alert

-- One row per hashtag that is tagged as a name but is a slogan, with the known name at its start or end.
-- #ThankYouNHS stands for the NHS; #BigWetWeekend has no `inner_key`, and stands for nothing.
with known as (
    select key, kind, count(*) as uses
    from {{ ref('tagged_names') }}
    where spelling not like '#%'
    group by key, kind
    union all
    select key, kind, uses from {{ ref('known_names') }}
),

places as (
    select key, weight from read_parquet($gazetteer)
),

hashtags as (
    select key, spelling, sum(count(*)) over (partition by key) as tag_uses
    from {{ ref('tagged_names') }}
    anti join places using (key)
    where spelling like '#%'
    group by key, spelling
),

edges as (
    select
        spelling,
        len(regexp_extract_all(spelling, '[A-Z]?[a-z]+|[A-Z]{2,}')) as words,
        words > 2
            or regexp_matches(spelling, '[a-z][0-9]')
            or (words = 2 and tag_uses >= 10 and plain_uses is null) as is_slogan,
        unnest([
            regexp_extract(spelling, '^#([A-Z][a-z]{2,}|[A-Z]{2,})[A-Z0-9][a-z0-9]', 1),
            regexp_extract(spelling, '[a-z]{2}([A-Z][a-z]+|[A-Z]+)[0-9]*$', 1)
        ]) as edge
    from hashtags
    -- A real name is also written without the #.
    left join (select key, sum(uses) as plain_uses from known group by key) using (key)
    where tag_uses > 10 * coalesce(plain_uses, 0)
),

inner_names as (
    from known
    union all
    select key, 'location', 1 from places where weight >= 300 and length(key) > 3
)

select
    spelling,
    first(key order by uses desc, key, kind) as inner_key,
    first(kind order by uses desc, key, kind) as inner_kind,
    first(edge order by uses desc, key, kind) as inner_spelling
from edges
left join inner_names on key = lower(edge)
group by spelling, is_slogan
having is_slogan or max(uses) >= 5

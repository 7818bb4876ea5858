-- One row per hashtag that is tagged as a name but is a slogan, with the known name at its start or end.
-- #ThankYouNHS stands for the NHS; #BigWetWeekend has no `inner_key`, and stands for nothing.
with known as (
    select key, kind, uses from {{ ref('true_names') }} where spelling not like '#%'
    union all
    select key, kind, uses from {{ ref('known_names') }}
),

hashtags as (
    select key, spelling, sum(sum(uses)) over (partition by key) as tag_uses
    from {{ ref('true_names') }}
    anti join {{ ref('well_known_places') }} using (key)
    where spelling like '#%'
    group by key, spelling
),

edges as (
    select
        spelling,
        tag_uses,
        len(regexp_extract_all(spelling, '[A-Z]?[a-z]+|[A-Z]{2,}')) as words,
        words > 2
            or regexp_matches(spelling, '[a-z][0-9]')
            or (tag_uses >= 5 and plain_uses is null) as is_slogan,
        unnest([
            regexp_extract(spelling, '^#([A-Z][a-z]{2,}|[A-Z]{2,})[A-Z0-9][a-z0-9]', 1),
            regexp_extract(spelling, '^#([A-Z]{3,})[a-z]{3}', 1),
            regexp_extract(spelling, '[a-z]{2}([A-Z][a-z]+|[A-Z]+)[0-9]*$', 1)
        ]) as edge
    from hashtags
    -- A real name is also written without the #.
    left join (select key, sum(uses) as plain_uses from known group by key) using (key)
    where tag_uses > 10 * coalesce(plain_uses, 0)
),

inner_names as (
    select key, kind, sum(uses) as uses, true as is_named from known group by key, kind
    union all
    select key, 'location', 1, false from {{ ref('well_known_places') }} where fame >= 1e6 and length(key) > 3
)

select
    spelling,
    first(key order by uses desc, key, kind) as inner_key,
    first(kind order by uses desc, key, kind) as inner_kind,
    first(edge order by uses desc, key, kind, edge) as inner_spelling
from edges
-- The name must be about as well attested as the hashtag, or #QueensSpeech would be in New York.
left join inner_names on key = lower(edge) and 5 * uses >= tag_uses and (is_named or not starts_with(spelling, '#' || edge))
group by spelling, is_slogan
having is_slogan or max(uses) >= 5

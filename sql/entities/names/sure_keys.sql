-- One row per tagged key, unless it is common and the tagger is seldom sure of it, as of "Grateful" and "Census".
{% from 'macros/entities.sql' import name_key %}
{% set many_uses = 10 %}
with keys as (
    select
        key,
        sum(uses) as uses,
        sum(chances) / sum(uses) as mean_chance,
        bool_and(spelling like '#%') as is_hashtag,
        first(spelling order by uses desc, spelling, kind) as spelling,
        first(kind order by uses desc, spelling, kind) as kind
    from {{ ref('tagged_names') }}
    where key <> ''
    group by key
)

select key, mean_chance
from keys
where uses < {{ many_uses }} or mean_chance >= case
    when kind = 'location' and key in (select key from read_parquet($gazetteer) where word_uses < 1000 or is_well_known and length(key) > 4) then 0.45
    when is_hashtag and key not in (select key from read_parquet($gazetteer)) then 0  -- hashtag_names judges these
    -- "Fire department"
    when kind <> 'location' and regexp_full_match(spelling, '\p{Lu}.* \p{Ll}+') then 0.8
    -- In "BBC News" the doubt is only where the name ends.
    when {{ name_key("split_part(spelling, ' ', 1)") }} in (select key from keys where mean_chance >= 0.7 and kind = 'organization') then 0.45
    else 0.6
end

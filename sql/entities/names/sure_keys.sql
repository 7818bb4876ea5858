-- One row per tagged key, unless the file shows that the tagger seldom takes it for a name or is seldom sure.
{% from 'macros/entities.sql' import name_key %}
{% set many_uses = 10 %}{# from here on, the mean chance tells a name from a word that looks like one #}
{% set sure, likely, possible = 0.8, 0.6, 0.45 %}
{% set least_tagged = 0.1 %}{# of a word's uses #}
{% set rare_word = 1000 %}{# uses in a billion words #}
with keys as materialized (
    select
        key,
        sum(uses) as uses,
        sum(chances) / sum(uses) as mean_chance,
        sum(uses) / (select sum(strlen(text)) from {{ ref('entity_texts') }}) as uses_a_byte,
        bool_and(spelling like '#%') as is_hashtag,
        first(spelling order by uses desc, spelling, kind) as spelling,
        first(kind order by uses desc, spelling, kind) as kind
    from {{ ref('tagged_names') }}
    where key <> ''
    group by key
),

listed as (
    select key, bool_or(word_uses < {{ rare_word }} or is_well_known and length(key) > 4) as is_plainly_a_place
    from read_parquet($gazetteer)
    semi join keys using (key)
    group by key
)

select key, mean_chance
from keys
left join listed using (key)
left join {{ ref('word_habits') }} as habits using (key)
where mean_chance >= case
    when habits.uses >= {{ many_uses }} and keys.uses_a_byte < {{ least_tagged }} * habits.uses_a_byte
        and not regexp_full_match(spelling, '[A-Z.]{2,4}') then {{ sure }}
    when keys.uses < {{ many_uses }} then 0
    when kind = 'location' and is_plainly_a_place then {{ possible }}
    when is_hashtag and listed.key is null then 0  -- hashtag_names judges these
    when kind <> 'location' and regexp_full_match(spelling, '\p{Lu}.* \p{Ll}+') then {{ sure }}  -- "Fire department"
    -- In "BBC News" the doubt is only where the name ends.
    when contains(spelling, ' ') and {{ name_key("split_part(spelling, ' ', 1)") }} in (
        select key from keys where kind = 'organization' and mean_chance >= {{ likely }}
    ) then {{ possible }}
    else {{ likely }}
end

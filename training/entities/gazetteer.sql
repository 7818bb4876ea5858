-- One row per key and place that is known by it. `names` holds the spellings, and `rates` how common each word is.
with key_rates as (
    select {{ name_key('word') }} as key, language, sum(rate) as rate
    from rates
    group by all
),

-- A word of another language in Latin script counts for less, since most posts are in English.
word_rates as (
    select key, max(rate * case when language in ('en', 'ru', 'ar', 'hi') then 1 else 0.2 end) as rate
    from key_rates
    group by key
),

words as (
    select spelling, unnest(regexp_split_to_array(spelling, '[ -]')) as word
    from (select distinct spelling from names)
),

-- A phrase is far rarer than its rarest word.
spelling_rates as (
    select
        spelling,
        count(*) > 1 as is_spaced,
        min(coalesce(rate, 0)) as rarest,
        -- LA is not the word "la".
        case when is_spaced then 0.05 * rarest when regexp_full_match(spelling, '[A-Z]+') then least(rarest, 2e-5) else rarest end as rate
    from words
    left join word_rates on key = {{ name_key('word') }}
    group by spelling
),

keyed as (
    select {{ name_key('spelling') }} as key, *
    from names
    join spelling_rates using (spelling)
    join places using (place_id)
    -- GeoNames lists many names that nobody writes.
    where (is_own or rarest > 0 and fame >= case when language = '' then 20000 else 3000 end)
        and (length(key) > 2 or is_own and place_type <> 'town' or fame >= 500000 and is_own)
        -- No tagger vouches for a name in another script, so the place must account for the word's rate.
        and (language = '' or is_own and rate < 2e-8 * fame or rate < 2e-10 * fame)
    -- A place's other name gives way to the places whose own it is, unless they are far less known.
    qualify is_own or fame > 10 * coalesce(max(fame) filter (is_own) over (partition by key, is_spaced), 0)
),

-- Of the namesakes that lie close together, the best known stands for all.
distinct_places as (
    from keyed
    anti join keyed as other
        on other.key = keyed.key and other.is_spaced = keyed.is_spaced and other.place_id < keyed.place_id
        and other.country_id = keyed.country_id and abs(other.lat - keyed.lat) + abs(other.lon - keyed.lon) < 0.4
)

select
    key,
    place_id::integer as place_id,
    is_spaced,
    -- Of a billion words, to a power of two.
    pow(2, round(log2(1 + 1e9 * max(rate))))::integer as word_uses,
    bool_or(is_own and language = '' and fame >= 15000 and (place_type <> 'county' or fame >= 100000)) as is_well_known
from distinct_places
group by key, place_id, is_spaced
order by key, place_id, is_spaced

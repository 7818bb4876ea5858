-- One row per language of the posts: the share that is written in it. A post is in the language whose common words fit it best.
{% if languages %}
select unnest($languages) as language, 1 / len($languages) as share
{% else %}
with common as materialized (
    select word, language, ln(rate / {{ tuning.words.uncommon_rate }}) as fit
    from read_parquet($language_words)
    where rate >= cast({{ tuning.words.common_rate }} as float)
),

fits as (
    select id, language, round(sum(fit), 3) as fit
    from (select hash(id) as id, word from {{ ref('sample_words') }})
    join common using (word)
    group by id, language
    having count(*) >= 2
),

counted as (
    select language, count(*) as posts
    from (select first(language order by fit + (language = 'en')::integer desc, language) as language from fits group by id)
    group by language
    having count(*) >= 2
)

select language, posts / sum(posts) over () as share from counted
union all
select 'en', 1 where not exists (from counted)
{% endif %}

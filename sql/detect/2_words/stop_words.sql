-- One row: the words that are dropped from every post, and the main languages.
with listed as (
    select word from {{ ref('language_words') }} where is_stop_word
    union
    select unnest($ignored_words)
)

select
    (select list(word order by word) from listed) as dropped_words,
    (from {{ inline('stop_word_buckets', words='listed') }}) as stop_buckets,
    (
        select list(language order by language)
        from {{ ref('language_shares') }}
        {% if not languages %}
        where share >= least({{ tuning.words.main_language_share }}, (select max(share) from {{ ref('language_shares') }}))
        {% endif %}
    ) as main_languages

-- One row per event and word that its sample shares: the share of posts that have it, and how much it tells.
-- A word tells more the rarer it is in the language and in the rest of the file.
{% from 'macros/surprise.sql' import exact %}
{% set samples = tuning.samples %}
with words as (
    select group_id, unnest(list_distinct(words)) as word, weight / sum(weight) over (partition by group_id) as share
    from {{ ref('describing_posts') }}
),

shared as (
    select group_id, word, round(sum(share), 6) as share
    from words
    group by group_id, word
    having count(*) > 1 or sum(share) > {{ samples.lone_share }}
),

compared as (
    select
        *,
        coalesce(file_share, 1 / {{ samples.file_sample }}) as usual_share,
        coalesce(rate, if(regexp_matches(word, '^[0-9]'), {{ samples.number_rate }}, {{ tuning.bursts.unknown_rate }})) as language_rate
    from shared
    left join {{ ref('word_weights') }} using (word)
    left join {{ ref('language_words') }} using (word)
)

select
    group_id,
    word,
    share,
    {{ exact(
        'greatest(share - %s * usual_share, 0.01) * sqrt(ln(1 + 1 / usual_share)) * least(greatest(ln(%s / language_rate), 1), %s)'
        % (samples.file_discount, samples.telling_rate, samples.highest_rarity)
    ) }} as weight
from compared

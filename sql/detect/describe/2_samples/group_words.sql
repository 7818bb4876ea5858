-- One row per event and word that its sample shares: the share of posts that have it, and how much it tells.
-- A word tells more the rarer it is in the language, and the more the event uses it than the rest of the file does.
-- One that only one account uses may be its signature.
{% from 'macros/surprise.sql' import exact %}
{% set samples = tuning.samples %}
with shared as (
    select group_id, word, round(sum(share), 6) as share, min(author) = max(author) as has_one_author
    from (select group_id, author, share, unnest(words) as word from {{ ref('event_samples') }})
    group by group_id, word
    having count(*) > 1 or sum(share) > {{ samples.lone_share }}
),

sizes as (
    select group_id, sum(posts) / {{ '$window_posts' if windowed else '$all_posts' }} as part from {{ ref('event_slots') }} group by group_id
),

compared as (
    select
        *,
        greatest(coalesce(file_share, 0) - {{ samples.own_part_removed }} * part * share, 1 / {{ tuning.words.sample_posts }}) as usual_share,
        coalesce(rate, if(regexp_matches(word, '^[0-9]'), {{ samples.number_rate }}, {{ tuning.bursts.unknown_rate }})) as language_rate
    from shared
    join sizes using (group_id)
    left join {{ ref('word_weights') }} using (word)
    left join {{ ref('language_words') }} using (word)
)

select
    group_id,
    word,
    share,
    {{ exact(
        'greatest(share - %s * usual_share, 0.01) * sqrt(ln(1 + share / usual_share)) * least(greatest(ln(%s / language_rate), 1), %s)'
        ' * if(has_one_author, %s, 1)' % (samples.least_rise, samples.telling_rate, samples.highest_rarity, samples.one_author)
    ) }} as weight
from compared

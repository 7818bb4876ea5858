-- One row per post and key that a copy of it, or a post that it copies, must share.
{% from 'macros/duplicates.sql' import tails_of %}
with tails as (
    select
        post_id,
        skipped,
        is_cut,
        hash(if(first_words = '', tail, first_words)) as opening,
        string_split(tail, ' ') as words
    from ({{ tails_of(ref('comparable_posts')) }})
    where skipped = 0 or first_words <> ''
),

-- Twice the opening's words make a key that far fewer posts share. Only a short text needs the opening itself,
-- with any that could be a short one with words added. In case a key is misspelt, what follows it is one too.
sized as (
    select *, len(words) > 2 * $shared_words as is_long, len(words) <= 2 * $shared_words + $added_words as is_brief
    from tails
),

keyed as (
    select
        post_id,
        is_cut and not is_long as is_short_cut,
        unnest([opening, opening, null]) as opening,
        unnest([
            if(is_brief, opening, null),
            if(is_long, hash(words[:2 * $shared_words]), null),
            if(skipped = 0 and len(words) >= 2 * $shared_words, hash(words[if(is_brief, 1, 2) * $shared_words + 1:], 0), null)
        ]) as key
    from sized
)

select post_id, key, opening, is_short_cut from keyed where key is not null

-- One row per post and key that its copies would share: a hash of the words that open one of its first clauses.
{% from 'macros/duplicates.sql' import harmless %}
with starts as (
    select post_id, clauses, clean, unnest(range(least(len(clauses), $added_words + 1))) as skipped
    from {{ ref('comparable_posts') }}
),

tails as (
    select post_id, skipped, if(skipped = 0, clean, concat_ws(' ', clauses[skipped + 1:])) as tail
    from starts
    where skipped = 0 or {{ harmless("concat_ws(' ', clauses[:skipped])") }}
),

opened as (
    select *, regexp_extract(tail, $opening) as first_words from tails
),

-- In case the opening is misspelt, all that follows it is a key too.
keyed as (
    select
        post_id,
        unnest([skipped, null]) as skipped,
        unnest([
            md5_number_lower(if(first_words = '', tail, first_words)),
            if(skipped = 0 and regexp_matches(tail, '^(?:[^ ]+ ){{ '{%d}' % (2 * shared_words - 1) }}'),
                md5_number_lower(tail[length(first_words) + 1:]), null)
        ]) as opening
    from opened
    where opened.skipped = 0 or first_words <> ''
)

select * from keyed where opening is not null

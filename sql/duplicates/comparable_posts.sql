-- One row per post with something left after cleaning: its text without links, credits, case and stop words.
{% set link = '(?:https?:|www\\.|pic\\.twitter\\.com/|\\b(?:t\\.co|bit\\.ly)/)\\S*' %}
{% set credit = '\\b(?:rt|mt|via|cc|h/?t)[\\s:]*@\\w*' %}
{% set repost_prefix = '^(?:[\\s"“]*(?:(?:rt|mt)[\\s:]*@\\w+\\s*:?|@\\w+:))+\\s*' %}
{% set pause = '[!?;()\\[\\]"“”«»…#\\n–—•]|[.:](?:\\s|$)|\\.\\.+|\\s-+\\s|\\bvia\\b' %}
{% set number = '(?:\\B[-+−])?\\p{Sc}?\\pN+(?:[.,:/]\\pN+)*%?' %}
{% set word = "[\\pL\\x{1F1E6}-\\x{1F1FF}][\\pL\\pM\\pN\\x{1F1E6}-\\x{1F1FF}]*(?:''\\pL+)*" %}
with lowered as (
    select id, created_at, is_repost, replace(lower(nfc_normalize(text)), '’', '''') as text
    from {{ ref('posts') }}
),

unprefixed as (
    select
        id,
        created_at,
        regexp_replace(text, '{{ repost_prefix }}', '') as body,
        coalesce(is_repost, false) or strlen(body) < strlen(text) as is_repost,
        regexp_matches(text, '(?:…|\.\.\.)(?:\W|{{ link }}|{{ credit }})*$') as is_cut
    from lowered
),

-- A bar marks each pause, since a copy may add words only beyond one.
paused as (
    select
        * exclude (body),
        regexp_replace(body, '{{ link }}|{{ credit }}|{{ pause }}', '|', 'g') as addressed,
        regexp_replace(addressed, '^(?:@\w+[\s,]+)+', '') as message
    from unprefixed
),

-- A long message is the same whoever it is sent to, unless the name is its subject: "@mayor has resigned".
tokenised as (
    select
        * exclude (addressed, message),
        regexp_extract_all(
            if(strlen(message) < 40 or regexp_matches(message, '^(?:is|was|has|will|says) '), addressed, message),
            '\||@\w+|{{ number }}|{{ word }}'
        ) as tokens
    from paused
),

filtered as (
    select *, concat_ws(' ', list_filter(tokens, lambda token: not regexp_full_match(token, $ignored))) as content
    from tokenised
),

-- A very short text keeps its stop words: "I love you" is not "I love it".
-- A cut may fall inside a stop word, so what could be the start of one is dropped.
chosen as (
    select
        * exclude (tokens, content),
        case
            when not regexp_matches(content, '(?:[^ |]+ [ |]*){{ '{%d}' % (shared_words - 1) }}[^ |]')
                then concat_ws(' ', tokens)
            when is_cut then regexp_replace(content, $cut_stop_word, '')
            else content
        end as words
    from filtered
    where regexp_matches(content, '(?:^| )[^@| ]')
)

select
    id as post_id,
    created_at,
    is_repost,
    is_cut,
    list_filter(
        list_transform(string_split(replace(words, '@', '|@'), '|'), lambda clause: trim(clause)),
        lambda clause: clause <> ''
    ) as clauses,
    concat_ws(' ', clauses) as clean
from chosen

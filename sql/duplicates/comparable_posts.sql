-- One row per post that is no verbatim copy: its words without links, credits, case and stop words, or NULL if none is left.
{# A space stands on each side of each word, and a bar marks each pause, since a copy may add words only beyond one. #}
{% set quoted_prefix = '^(?:[\\s"“]*(?:(?:rt|mt)[\\s:]*' ~ rules.MENTION ~ '\\s*:?|' ~ rules.MENTION ~ ':))+\\s*' %}
{% set outlet = '(?:——|--|来源[:：]|來源[:：])\\s*[' ~ rules.IDEOGRAPHS ~ ']{1,8}(?:[日晚早晨时時快][报報]|新[闻聞]|[社台刊网網])' %}
{% set credit = '\\b(?:rt|mt|via|cc|h/?t)[\\s:]*@(?:' ~ rules.HANDLE ~ ')?|' ~ outlet ~ '(?:\\s|$)' %}
{% set pause = '[!?;()\\[\\]"“”«»…#\\n–—•|。！？；]|[.:](?:\\s|$)|\\.\\.+|\\s-+\\s|\\bvia\\b' %}
{% set number = '\\B[-+−]\\p{Sc}?\\pN+(?:[.,:/]\\pN+)*%?|\\p{Sc}?\\pN+(?:[.,:/]\\pN+)+%?' %}
{% set marked = number ~ '|@\\w*(?:[_.-]\\w+|_)+' %}
{% set letter = '\\pL\\pM\\pN\\x{1F1E6}-\\x{1F1FF}' %}
{% set between_words = "(?:[^" ~ letter ~ "\\p{Sc}%'|@ ]|[\\x{FE0F}\\x{20E3}]|\\B['%]|['@]\\B)+ ?" %}
{% set may_compose = '[^\\x00-\\x{2FF}\\x{2000}-\\x{2BFF}\\x{FE0F}-\\x{1FAFF}]' %}
with lowered as (
    select
        id,
        created_at,
        is_repost,
        case
            when strlen(text) = length(text) then lower(text)
            else replace(lower(if(regexp_matches(text, {{ may_compose | literal }}), nfc_normalize(text), text)), '’', '''')
        end as text
    from {{ ref('first_copies') if is_spreading is defined else inline('first_copies') }}
),

unprefixed as (
    select
        id,
        created_at,
        regexp_replace(text, {{ (rules.REPOST_PREFIX ~ '|' ~ quoted_prefix) | literal }}, '') as body,
        coalesce(is_repost, false) or strlen(body) < strlen(text) as is_repost,
        if(
            contains(text, '…') or contains(text, '...'),
            regexp_matches(text, {{ ('(?:…|\\.\\.\\.)(?:[^\\pL\\pN]|' ~ rules.LINK ~ '|' ~ credit ~ ')*$') | literal }}),
            false
        ) as is_cut
    from lowered
),

paused as (
    select
        * exclude (body),
        regexp_replace(body, {{ ('(?: *(?:' ~ [rules.LINK, credit, pause] | join('|') ~ '))+ *') | literal }}, ' | ', 'g') as addressed,
        regexp_replace(addressed, '^(?:{{ rules.MENTION }}[\s,]+)+', '') as message
    from unprefixed
),

-- A long message is the same whoever it is sent to, unless the name is its subject: "@mayor has resigned".
chosen as (
    select
        * exclude (addressed, message),
        replace(
            if(strlen(message) < 40 or regexp_matches(message, '^(?:is|was|has|will|says) '), addressed, message),
            ' @', ' | @'
        ) as text
    from paused
),

-- Keeping the marks inside numbers and handles is slower, and few posts have any.
spaced as (
    select
        * exclude (text),
        ' ' || if(
            regexp_matches(text, {{ marked | literal }}),
            regexp_replace(text, {{ ('(' ~ marked ~ ')|' ~ between_words) | literal }}, ' \1 ', 'g'),
            regexp_replace(text, {{ between_words | literal }}, ' ', 'g')
        ) || ' ' as tokens
    from chosen
),

filtered as (
    select *, regexp_replace(tokens, $ignored, ' ', 'g') as content
    from spaced
)

-- A very short text keeps its stop words: "I love you" is not "I love it".
-- A cut may fall inside a stop word, so what could be the start of one is dropped.
select
    id as post_id,
    created_at,
    is_repost,
    is_cut,
    case
        when not regexp_matches(content, ' [^@| $%]') then null
        when not regexp_matches(content, '^[ |]*(?:[^ |]+ [ |]*){{ '{%d}' % shared_words }}')
            then regexp_replace(tokens, ' +', ' ', 'g')
        when is_cut then regexp_replace(content, $cut_stop_word, ' ')
        else content
    end as words
from filtered

-- One row per word, emoji, emoticon or mark of a post, with the next one; and (¬, word) per negated word.
{% set noise = "(?i:https?://|www\\.|pic\\.twitter\\.com/)\\S*|@[\\w.@-]*\\w|&(?:amp|lt|gt);|^RT " %}
{% set word = "\\pL[\\pL\\pM]*(?:'\\pL+)?" %}
{% set emoji = "[\\x{2600}-\\x{27BF}\\x{1F300}-\\x{1FAFF}]" %}
{% set emoticon = "[:;=]['-]?(?:[()/|*\\]]|[dp]\\b)|\\(:|</?3|-_-|\\^_?\\^" %}
{% set negator = "n't|\\b(?:no|not|never|cannot|without|hardly|(?:ai|ca|do|did|does|is|was|wo|would)nt)" %}
with stripped as (
    select id, regexp_replace(text, {{ noise | literal }}, ' ', 'g') as text
    from {{ ref('posts') }}
),

cleaned as (
    -- #BestDayEver is three words.
    select id, replace(lower(regexp_replace(text, '([a-z])([A-Z])', '\1 \2', 'g')), '’', '''') as text
    from stripped
),

split as (
    select
        id,
        regexp_extract_all(text, {{ [word, emoji, emoticon, "[!?]"] | join("|") | literal }}) as terms,
        -- A negation reaches four words, or to the next punctuation mark.
        flatten([
            string_split(span, ' ')[2:]
            for span in regexp_extract_all(text, {{ ("(?:" ~ negator ~ ")((?: [a-z']+){1,4})") | literal }}, 1)
        ]) as negated
    from cleaned
)

select
    id as post_id,
    unnest(['¬' for word in negated] || terms) as term,
    unnest(negated || terms[2:]) as next_term
from split

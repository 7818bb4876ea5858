-- One row per post and distinct term: a word, emoji, emoticon or mark. A negated word is the term "not word".
{% set noise = "(?i:https?://|www\\.|pic\\.twitter\\.com/)\\S*|@[\\w.@-]*\\w|&(?:amp|lt|gt);|^RT |#[^\\s\\p{Latin}\\d]\\S*" %}
{% set emoji = "[\\x{2600}-\\x{27BF}\\x{1F300}-\\x{1F3FA}\\x{1F400}-\\x{1FAFF}]" %}
{% set emoticon = "[:;=]['-]?(?:[()/|*\\]]|[dp]\\b)|\\(:|</?3|-_-|\\^_?\\^" %}
{% set between_words = "[^\\pL\\pM' ]|\\x{FE0F}|\\B'|'\\B" %}
{% set turn = "\\b(?:but|only|(?:been|felt) so)\\b" %}
{% set negator = "n't|\\b(?:no|not|never|cannot|without|hardly|(?:ai|ca|do|did|does|is|was|wo|would)nt)" %}
{# A negation reaches four words, or to the two spaces that punctuation or a turn leaves. #}
{% set reach = "(?: [a-z']+\\b){1,4}" %}
with stripped as (
    select id, regexp_replace(text, {{ noise | literal }}, ' ', 'g') as text
    from {{ ref('posts') }}
),

lowered as (
    -- #BestDayEver is three words.
    select id, replace(lower(regexp_replace(text, '([a-z])([A-Z])', '\1 \2', 'g')), '’', '''') as text
    from stripped
),

spaced as (
    select
        id,
        regexp_extract_all(lowered.text, {{ [emoji, emoticon, "[!?]", turn] | join("|") | literal }}) as signs,
        regexp_replace(lowered.text, {{ [emoticon, turn, between_words] | join("|") | literal }}, '  ', 'g') as text
    from lowered
),

split as (
    select id, signs || case
        when regexp_matches(text, {{ ("(?:" ~ negator ~ ") [a-z]") | literal }}) then
            string_split(regexp_replace(text, {{ ("(" ~ negator ~ ")" ~ reach) | literal }}, '\1', 'g'), ' ')
            || flatten([
                ['not ' || word for word in string_split(span, ' ')[2:]]
                for span in regexp_extract_all(text, {{ ("(?:" ~ negator ~ ")(" ~ reach ~ ")") | literal }}, 1)
            ])
        else string_split(text, ' ')
    end as terms
    from spaced
)

from (select id as post_id, unnest(list_distinct(terms)) as term from split)
where term <> ''

-- One row per term of a text, beside the next: a word, emoji, emoticon or mark. A negated word also gives "not_word".
{% import 'macros/dialect.sql' as dialect %}
{% set foreign_tag = "#[^\\s\\dA-Za-z\\x{C0}-\\x{24F}]\\S*" %}
{% set emoji = "[\\x{2600}-\\x{27BF}\\x{1F300}-\\x{1F3FA}\\x{1F400}-\\x{1FAFF}]" %}
{% set emoticon = "[:;=]['-]?(?:[()/|*\\]]|[dp]\\b)|\\(:|</?3|-_-|\\^_?\\^" %}
{% set between_words = "[^\\pL\\pM' ]|\\x{FE0F}|\\B'|'\\B" %}
{% set negator = "n't|\\b(?:no|not|never|cannot|without|hardly|barely|nobody|nothing|none|neither|nor"
    ~ "|(?:ai|are|ca|could|do|did|does|has|have|is|should|was|were|wo|would)nt)" %}
{# A negation reaches four words, or to the two spaces that punctuation leaves. It stops at a word that turns the
   sentence, or that uses the negation up: "without a doubt excellent", "can't stop smiling", "not only good". #}
{% set last = "but|only|just|doubts?|question|wait|stop|believe|help|enough|wonder|matter|problems?|worries|more|(?:been|felt) so" %}
{% set reach = "(?: [a-z']+){0,3}? (?:" ~ last ~ ")\\b|(?: [a-z']+\\b){1,4}" %}
with pieces as (
    select text_id, text from {{ ref('entity_texts') }} where strlen(text) <= $long_text
    union all
    select text_id, text from {{ inline('long_text_pieces') }} as long_pieces
),

stripped as (
    select
        text_id,
        regexp_replace(text, {{ [rules.REPOST_PREFIX, rules.LINK, rules.MENTION, foreign_tag] | join("|") | literal }}, ' ', 'g') as text
    from pieces
),

-- #BestDayEver is three words.
lowered as (
    select
        text_id,
        replace(lower(if(contains(text, '#'), regexp_replace(text, '([a-z])([A-Z])', '\1 \2', 'g'), text)), '’', '''') as text
    from stripped
),

spaced as (
    select
        text_id,
        list_distinct(regexp_extract_all(text, {{ [emoji, emoticon, "[!?]"] | join("|") | literal }})) as signs,
        regexp_replace(text, {{ ("(?:" ~ emoticon ~ "|" ~ between_words ~ ")+ *") | literal }}, '  ', 'g') as words
    from lowered
),

split as (
    select text_id, string_split(concat_ws(
        ' ',
        words,
        replace(concat_ws('', regexp_extract_all(words, {{ ("(?:" ~ negator ~ ")(" ~ reach ~ ")") | literal }}, 1)), ' ', ' not_'),
        signs,
        ''
    ), ' ') as terms
    from spaced
)

select * from (select text_id, {{ dialect.neighbours('terms', 'term', 'next_term') }} from split) where term <> ''

-- One row per event: its best sentence as a title, with hashtags and handles spelt out, and cut short if it is long.
{% import 'macros/titles.sql' as macros %}
{% set longest = tuning.titles.most_characters %}
with spelt as (
    select group_id, place, array_to_string(list_transform(string_split(sentence, ' '), lambda token: {{ macros.spelt_out('token') }}), ' ') as plain
    from {{ ref('best_sentences') }}
)

select group_id, place, if(length(plain) > {{ longest }}, cut || if(contains(cut, '“') and not contains(cut, '”'), '…”', '…'), plain) as title
from (select *, regexp_replace(left(plain, {{ longest }} - 1), ',? \S{0,20}$', '') as cut from spelt)

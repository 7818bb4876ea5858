-- One row per mention in an export of Meltwater. For a social post, `Hit Sentence` is the whole text.
-- Recognised by: Date, URL, Hit Sentence, Opening Text
{% from 'macros/mapping.sql' import any_of, carried with context %}
{% set date = any_of('Date') %}
select
    {{ carried() }},
    -- Ids are quoted, so that a spreadsheet keeps their digits.
    trim({{ any_of('Tweet Id', 'Document ID') }}, '"') as id,
    if(contains({{ date }}, ':'), {{ date }}, concat_ws(' ', {{ date }}, {{ field('Time') }})) as time,
    {{ any_of('Hit Sentence', 'Opening Text', 'Headline', 'Title') }} as text,
    {{ any_of('Twitter Screen Name', 'Author Handle', 'Influencer', 'Author Name') }} as author,
    {{ any_of('Reposts', 'Shares') }} as reposts,
    {{ field('Likes') }} as likes,
    {{ field('URL') }} as url
from records

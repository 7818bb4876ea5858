-- One row per microblog of the VAST Challenge 2011. ID is the person, and Location is "lat lon".
-- Recognised by: ID ~ \s*\d{1,6}(\.0)?\s*$, Created_at, Location ~ \s*-?[\d.]+ -?[\d.]+\s*$, text
{% from 'macros/mapping.sql' import carried with context %}
select
    {{ carried() }},
    {{ field('Created_at') }} as time,
    {{ field('text') }} as text,
    regexp_replace({{ field('ID') }}::varchar, '\.0$', '') as author,
    split_part(trim({{ field('Location') }}), ' ', 1) as lat,
    split_part(trim({{ field('Location') }}), ' ', 2) as lon
from records

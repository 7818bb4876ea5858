-- One row per distinct text, so that a repeated one is read once.
select row_number() over () as text_id, text
from (select distinct text from {{ ref('posts') }} where text <> '')

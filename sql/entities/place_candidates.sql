-- One row per key of a location in the texts and place that it may mean.
select *
from read_parquet($gazetteer)
where key in (select key from {{ ref('name_mentions') }} where kind = 'location')

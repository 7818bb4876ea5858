-- One row per key of a well-known place, with the fame of the best known place that has it.
select key, max(fame) as fame, bool_or(is_spaced) as is_spaced
from read_parquet($gazetteer)
join read_parquet($places) using (place_id)
where is_well_known
group by key

-- One row per name of a well-known place. A copy may not add one, nor have another in its place.
select key from read_parquet($places) where is_well_known

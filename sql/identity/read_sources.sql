-- One row per source that has just been read.
select
    unnest(from_json($sources, '[{
        "source_id": "integer", "name": "varchar", "options": "json", "date_order": "varchar",
        "size": "bigint", "opening": "varchar", "stamp": "varchar"
    }]'), max_depth := 2),
    date_trunc('second', make_timestamp(epoch_us(now()))) as loaded_at

-- One row: a GeoJSON collection with a point for each row of `located`, whose other columns are its properties.
select 'FeatureCollection' as type, coalesce(list(feature order by place), []) as features
from (
    select
        row_number() over () as place,
        struct_pack(
            type := 'Feature',
            geometry := struct_pack(type := 'Point', coordinates := [lon, lat]),
            properties := struct_pack(*columns(* exclude (lat, lon)))
        ) as feature
    from {{ located }}
)

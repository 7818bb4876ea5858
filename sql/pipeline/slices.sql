-- One row per slice of a table: its first and last value of a column. The slices have about as many rows each.
with counted as (
    select {{ column }} as value, count(*) as size from {{ table }} group by value
),

placed as (
    select value, (sum(size) over (order by value) - size) // greatest($least_rows, sum(size) over () // $most_slices + 1) as slice
    from counted
)

select min(value), max(value) from placed group by slice order by slice

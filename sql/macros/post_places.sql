{# lat and lon from a GeoJSON point, [lon, lat], or else from the centre of a box, [west, south, east, north].
   A box more than 2 degrees across, such as a country's, says too little about where the post was made. #}
{% macro position(point, box) -%}
    coalesce({{ point }}[2], case when {{ is_small(box) }} then ({{ box }}[2] + {{ box }}[4]) / 2 end) as lat,
    coalesce({{ point }}[1], case when {{ is_small(box) }} then ({{ box }}[1] + {{ box }}[3]) / 2 end) as lon
{%- endmacro %}

{% macro is_small(box) -%}
    abs({{ box }}[3] - {{ box }}[1]) <= 2 and abs({{ box }}[4] - {{ box }}[2]) <= 2
{%- endmacro %}

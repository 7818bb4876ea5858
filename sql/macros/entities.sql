{#- What the variants of a name have in common: "the U.S." is us, and "#NewYork" is newyork. -#}
{% macro name_key(spelling) -%}
regexp_replace(strip_accents(lower({{ spelling }})), '^the\s|[^a-z0-9\x{c0}-\x{1fff}\x{3040}-\x{d7ff}]', '', 'g')
{%- endmacro %}

{#- One row per match of a pattern in `texts`, with its offsets and the text between it and its neighbours. -#}
{% macro matches(texts, pattern) -%}
(
    -- Matches are the even parts, and what lies between them the odd ones.
    select
        * exclude (position),
        (sum(length(part)) over in_text)::integer as end_char,
        end_char - length(part)::integer as start_char,
        lag(part) over in_text as text_before,
        lead(part) over in_text as text_after
    from (
        select * exclude (parts), unnest(parts) as part, generate_subscripts(parts, 1) as position
        from (
            select
                * exclude (text),
                string_split(
                    regexp_replace(replace(text, chr(1), ' '), {{ pattern }}, chr(1) || '\0' || chr(1), 'g'), chr(1)
                ) as parts
            from {{ texts }}
        )
    )
    window in_text as (partition by text_id order by position)
    qualify position % 2 = 0
)
{%- endmacro %}

{#- Of the mentions in a text that overlap, the one that stays. -#}
{% macro is_first_and_longest(tie='key') -%}
start_char >= coalesce(max(end_char) over (
    partition by text_id order by start_char, end_char desc, {{ tie }} rows between unbounded preceding and 1 preceding
), 0)
{%- endmacro %}

{#- The square of the map, about 50 km high, that a position lies in. Unlike a place's id, it is negative. -#}
{% macro square(lat, lon) -%}
-(floor({{ lat }} * 2 + 180.5) * 1000 + floor({{ lon }} + 180.5))::integer - 1
{%- endmacro %}

{#- The ids of a place's country, region and square. What lies in no country, as a sea, is its own area. -#}
{% macro areas_around() -%}
[coalesce(country_id, place_id), region_id, case when place_type in ('landmark', 'town') then {{ square('lat', 'lon') }} end]
{%- endmacro %}

{# What every mapping passes on. It includes the columns that the user has named in place of a format's own. #}
{% macro carried() -%}
    line, problem, extra
    {%- for role, names in roles.items() %}, {{ field(names[0]) }} as named_{{ role }}{% endfor %}
{%- endmacro %}

{# The words of HTML, with its paragraphs and line breaks. Entities are decoded later, with those of all texts. #}
{% macro without_html(html) -%}
    regexp_replace(regexp_replace(regexp_replace(
        -- Mastodon puts a link before a quote's text, for apps that cannot show quotes.
        regexp_replace({{ html }}, '(?s)<p class="quote-inline">.*?</p>|<script.*?</script>|<style.*?</style>|<!--.*?-->', '', 'g'),
        '(?:</(?:p|div|blockquote|pre|ul|ol|h\d)>\s*)+', {{ '\n\n' | literal }}, 'g'),
        '<br\s*/?>\n?|</li>', {{ '\n' | literal }}, 'g'),
        '</?[A-Za-z][^>]*>', '', 'g')
{%- endmacro %}

{# A text that may be HTML. #}
{% macro plain(text) -%}
    case
        when contains({{ text }}, '<') and regexp_matches({{ text }}, '^<(p|div)[ >]|</(p|div|span)>\s*$|<a [^>]*href=|</(b|i|em|strong)>|<br\s*/?>')
            then {{ without_html(text) }}
        else {{ text }}
    end
{%- endmacro %}

{# A text that may be a list in JSON: of lines, or of pieces with their styles. #}
{% macro joined(text) -%}
    {% set string = "'(?:[^'\\\\]|\\\\.)*'" ~ '|"(?:[^"\\\\]|\\\\.)*"' %}
    coalesce(case
        when not prefix({{ text }}, '[') then null
        -- As pandas leaves such a list in a CSV file.
        when regexp_matches({{ text }}, {{ "\\{'type': '\\w+', 'text': " | literal }}) then array_to_string(list_transform(
            regexp_extract_all(
                regexp_replace({{ text }}, {{ ("\\{'type': '\\w+', 'text': (%s)[^{}]*\\}" % string) | literal }}, '\1', 'g'),
                {{ string | literal }}
            ),
            lambda piece: regexp_replace(replace(replace(piece[2:-2], '\n', chr(10)), '\xa0', ' '), '\\([''"\\])', '\1', 'g')
        ), '')
        when not json_valid({{ text }}) then null
        when contains(json_structure({{ text }})::varchar, 'VARCHAR') and not contains({{ text }}, '"text"')
            then array_to_string({{ text }}::json::varchar[], ' ')
        when {{ text }} = '[]' or contains({{ text }}, '"text"')
            then array_to_string(list_transform({{ text }}::json::json[], lambda piece: coalesce(piece ->> 'text', piece ->> '$')), '')
    end, {{ text }})
{%- endmacro %}

{# Two parts of a text, such as a title and what follows it. Either may be missing. #}
{% macro paragraphs(first, second) -%}
    concat_ws(chr(10) || chr(10), nullif({{ first }}, ''), nullif({{ second }}, ''))
{%- endmacro %}

{# The first of these fields that a record has. #}
{% macro any_of() -%}
    coalesce({% for name in varargs %}nullif({{ field(name) }}::varchar, ''){{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{# Whom a repost's own text names, for when the original is at hand but its writer is not. #}
{% macro reposted(text) -%}
    nullif(regexp_extract({{ text }}, {{ ('^RT @(%s)' % rules.HANDLE) | literal }}, 1), '')
{%- endmacro %}

{% macro is_true(value) -%}
    lower(trim({{ value }}::varchar)) in ('true', 't', '1', '1.0', 'yes', 'y', 'wahr', 'vrai', 'verdadero')
{%- endmacro %}

{% macro from_unix(seconds) -%}
    try(make_timestamp(nullif(try_cast({{ seconds }}::varchar as double), 0)::bigint * 1000000))
{%- endmacro %}

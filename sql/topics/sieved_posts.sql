-- One row per post that may match. A pattern that is known beforehand is much faster than lowering every text.
{% import 'macros/search.sql' as search %}
from {{ ref('posts') }}
where {% for _ in anchors %}regexp_matches(text, $anchors[{{ loop.index }}], 'i') or {% endfor %}{{ search.has_accent('text') }}

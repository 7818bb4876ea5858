-- One row: the mood of all the posts.
{% import 'macros/mood.sql' as mood %}
select
    {{ mood.columns('felt') }}
from {{ ref('known_sentiment') }} as felt

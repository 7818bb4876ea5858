-- One row per shown event, post and link in its text, for the views of links and of sites to share.
{% import 'macros/links.sql' as links with context %}
from {{ links.found('(from ' ~ ref('shown_members') ~ ' join ' ~ ref('shown_posts') ~ ' on id = post_id)') }}

-- One row per record that is a post, unless it is private and was not asked for.
from {{ inline('sourced_records') }}
where is_post {{ 'and not is_private' if not include_private }}

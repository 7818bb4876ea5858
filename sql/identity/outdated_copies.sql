-- One row per post whose time, author or text a better copy changes, with the id made from the old ones.
{% import 'macros/identity.sql' as identity %}
select id as post_id, {{ identity.digest }} as digest, old.text <> new_text as is_edit
from {{ ref('loaded_posts') }} as old
join (select id, text as new_text, {{ identity.fingerprint }} as fingerprint from {{ ref('better_copies') }}) using (id)
where {{ identity.fingerprint }} <> fingerprint

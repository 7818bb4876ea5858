-- One row per post that is new, changed or gone since the posts were last seen. One that is gone has no id.
{% import 'macros/identity.sql' as identity %}
select id, id_hash, now.fingerprint, seen.fingerprint is not null as was_seen
from (select id, hash(id) as id_hash, {{ identity.fingerprint }} as fingerprint from {{ ref('posts') }}) as now
full join {{ stored('post_fingerprints') }} as seen using (id_hash)
where now.fingerprint is distinct from seen.fingerprint

-- One row per post: the hashes by which a change to it is noticed.
{% import 'macros/identity.sql' as identity %}
select hash(id) as id_hash, {{ identity.fingerprint }} as fingerprint from {{ rows }}

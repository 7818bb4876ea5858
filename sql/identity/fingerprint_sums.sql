-- One row: whether the posts are just those that were last seen. Finding the ones that differ would take twice as long.
{% import 'macros/identity.sql' as identity %}
select
    (select (count(*), coalesce(sum({{ identity.fingerprint }}), 0)) from {{ ref('posts') }})
    = (select (count(*), coalesce(sum(fingerprint), 0)) from {{ stored('post_fingerprints') }}) as are_equal

-- One row: whether there are posts, withdrawn ids, and posts whose source is not known.
select
    {{ 'true' if has_source else 'exists (from %s)' % ref('loaded_posts') }},
    exists (from {{ stored('withdrawn_posts') }}),
    exists (from {{ stored('post_sources') }} where source_id is null)

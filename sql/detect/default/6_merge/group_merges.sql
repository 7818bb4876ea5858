-- One row per group at the start of a round: the group that it merges into, or itself.
{{ inline('linkage', terms=ref('group_terms', round), spans=ref('group_spans', round), level=tuning.merge.event) }}

-- One row per story at the start of a round: the story that it merges into, or itself.
{{ inline('linkage', terms=ref('story_terms', round), spans=ref('story_shares', round), level=tuning.merge.story) }}

from support import add_posts

from et_sql.enrichment.entities import find_entities
from et_sql.pipeline import Pipeline


def test_each_kind_is_found_with_its_offsets(engine):
    add_posts(engine, ["😀 Barack Obama visits Microsoft in Seattle tomorrow"])
    with Pipeline(engine.store) as pipeline:
        find_entities(pipeline)
        assert sorted(pipeline.rows("post_entities"), key=lambda row: row[3]) == [
            ("1", "person", "Barack Obama", 2, 14, None, None),
            ("1", "organization", "Microsoft", 22, 31, None, None),
            ("1", "location", "Seattle", 35, 42, 47.61, -122.33),
            ("1", "date", "2024-03-02", 43, 51, None, None),
        ]

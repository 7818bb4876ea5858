sources:
  - name: et
    database: results
    tables:
      - name: events
      - name: event_moods
      - name: event_entities

models:
  - name: event_briefs
    columns:
      - name: event_id
        data_tests: [unique, not_null]
      - name: mood
        data_tests: [not_null]
  - name: storm_days
    columns:
      - name: day
        data_tests: [unique, not_null]

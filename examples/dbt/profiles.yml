# dbt builds in a database of its own, and only reads the one that et-sql writes.
newsroom:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('NEWSROOM_DB', 'newsroom.duckdb') }}"
      attach:
        - path: "{{ env_var('ET_SQL_DB', 'demo.duckdb') }}"
          alias: results
          read_only: true

-- One row per reject that an earlier load of the same file has not recorded.
select unnest(from_json($rejects, '[{"source": "varchar", "line": "bigint", "reason": "varchar"}]'), recursive := true)
except all
select source, line, reason from {{ stored('rejects') }}

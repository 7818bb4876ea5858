import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from et_sql.core.portable import portable

KEYS = st.tuples(
    st.sampled_from(["x", "-x", "if(x > 1, x, null)", "[x, 1]", '"x" -- ), order by\n', "groups"]),
    st.sampled_from(["", " asc", " DESC"]),
    st.sampled_from(["", " nulls first", " NULLS LAST"]),
).map("".join)
QUERIES = st.sampled_from(
    [
        "select x from t order by {}, x",
        "select x from t ORDER BY {}, x limit 2 offset 1",
        "select list(x order by {}, x), list_sort(list(x)), list_sort(list(x), 'desc') from t",
        "select sum(x) over (order by {}, x rows between 1 preceding and current row) from t order by all",
        "select x, if(x = 1, 'if(a, b, c) order by', $$it's)$$), e'\\'(' from t order by {}, x",
        "select x from (from t order by {}, x limit 3) order by 1",
    ]
)
TABLE = "create table t as select x, x % 2 as groups from unnest([2, null, 1, 3]) as values_(x)"


@pytest.fixture(scope="module")
def connections():
    plain, odd = duckdb.connect().execute(TABLE), duckdb.connect().execute(TABLE)
    return plain, odd.execute("set default_order = 'desc'; set default_null_order = 'nulls_first'")


@given(QUERIES, st.lists(KEYS, min_size=1, max_size=3))
def test_it_means_under_any_defaults_what_it_meant_under_the_standard_ones(connections, query, keys):
    plain, odd = connections
    sql = query.format(", ".join(keys))
    assert odd.execute(portable(sql)).fetchall() == plain.execute(sql).fetchall()


def test_if_becomes_case():
    rewritten = " ".join(portable("select if(a, IF(b, 1, 2), [3, 4])[1]").split())
    assert rewritten == "select (case when a then (case when b then 1 else 2 end) else [3, 4] end)[1]"

package org.incrementaljdbc.workload;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.util.List;
import java.util.Locale;

/** The TPC-H tables: each one's primary key, what an update does to a row, and the foreign keys to index. */
public enum Table {
    REGION("r_regionkey", "r_name = CASE r_name WHEN 'ASIA' THEN 'EUROPE' ELSE 'ASIA' END"),
    NATION("n_nationkey", "n_regionkey = (n_regionkey + 1) % 5", "n_regionkey"),
    SUPPLIER("s_suppkey", "s_acctbal = s_acctbal + 100, s_nationkey = (s_nationkey + 1) % 25", "s_nationkey"),
    CUSTOMER("c_custkey", "c_acctbal = c_acctbal + 100, c_nationkey = (c_nationkey + 1) % 25", "c_nationkey"),
    PART("p_partkey", "p_size = p_size % 50 + 1, p_brand = 'Brand#23', p_container = 'MED BOX'"),
    PARTSUPP(
            "ps_partkey, ps_suppkey",
            "ps_availqty = 10000 - ps_availqty, ps_supplycost = ps_supplycost + 10",
            "ps_suppkey"),
    ORDERS(
            "o_orderkey",
            "o_totalprice = o_totalprice + 1, o_orderstatus = CASE o_orderstatus WHEN 'O' THEN 'F' ELSE 'O' END",
            "o_custkey"),
    LINEITEM(
            "l_orderkey, l_linenumber",
            "l_quantity = l_quantity + 10, l_discount = 0.10 - l_discount, l_returnflag = 'R',"
                    + " l_shipdate = l_shipdate + INTERVAL '30' DAY",
            "l_partkey, l_suppkey",
            "l_suppkey");

    final String primaryKey;
    final String update;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> foreignKeys;

    Table(String primaryKey, String update, String... foreignKeys) {
        this.primaryKey = primaryKey;
        this.update = update;
        this.foreignKeys = List.of(foreignKeys);
    }

    String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The first column of the key, which a line item shares with its order and a part's supplier with the part. */
    String leadingKey() {
        return primaryKey.split(",", 2)[0];
    }

    /** TPC-H's own columns, without the stamp. */
    List<? extends TpchColumn<?>> columns() {
        return TpchTable.getTable(sqlName()).getColumns();
    }
}

package org.incrementaljdbc.testing;

/** The server that {@code scripts/with-mysql} starts, through mysql-connector-j. */
public final class MysqlFixture extends MysqlFamilyFixture {
    public MysqlFixture() {
        super("INCREMENTAL_MYSQL_URL", Capability.LATERAL, Capability.GROUPING_SETS);
    }

    @Override
    public String spell(String sql) {
        return super.spell(sql)
                .replaceAll("FETCH FIRST (\\d+) ROWS ONLY", "LIMIT $1")
                // MySQL 9.6 itself answers these wrongly when only the second side has a NULL.
                .replaceAll("(EXCEPT|INTERSECT) SELECT parent FROM s", "$0 WHERE parent IS NOT NULL");
    }
}

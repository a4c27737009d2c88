package org.incrementaljdbc.testing;

/** The server that {@code scripts/with-mariadb} starts, through mariadb-java-client. */
public final class MariadbFixture extends MysqlFamilyFixture {
    public MariadbFixture() {
        super("INCREMENTAL_MARIADB_URL");
    }
}

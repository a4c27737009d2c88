package org.incrementaljdbc.workload;

import java.util.Objects;

/** The databases that tests find beside them under {@code scripts/test}. */
public enum LocalDatabase {
    POSTGRESQL,
    DUCKDB;

    public String url() {
        return switch (this) {
            case POSTGRESQL ->
                Objects.requireNonNull(
                        System.getenv("INCREMENTAL_POSTGRES_URL"),
                        "no PostgreSQL server: run the tests with scripts/test");
            case DUCKDB -> "jdbc:duckdb:";
        };
    }
}

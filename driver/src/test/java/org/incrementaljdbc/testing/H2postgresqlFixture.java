package org.incrementaljdbc.testing;

/** H2 in its PostgreSQL mode. */
public final class H2postgresqlFixture extends H2Fixture {
    @Override
    String settings() {
        return ";MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE";
    }
}

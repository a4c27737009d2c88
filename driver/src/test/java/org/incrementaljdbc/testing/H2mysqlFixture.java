package org.incrementaljdbc.testing;

/** H2 in its MySQL mode. */
public final class H2mysqlFixture extends H2Fixture {
    @Override
    String settings() {
        return ";MODE=MySQL;DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE";
    }
}

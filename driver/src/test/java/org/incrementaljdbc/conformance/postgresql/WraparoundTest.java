package org.incrementaljdbc.conformance.postgresql;

import org.incrementaljdbc.dialect.postgresql.PostgresDialect;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** A row's {@code xmin} has 32 bits, and a horizon has 64. */
@OnlyOn("postgresql")
class WraparoundTest extends EngineTestBase {
    private static final long CIRCLE = 1L << 32;

    @EngineTest
    void aWholeScanTellsLaterTransactionsFromEarlierOnesAnywhereOnTheCircle() {
        for (long horizon : new long[] {1000, CIRCLE / 2 - 1, CIRCLE / 2, CIRCLE / 2 + 1, CIRCLE - 5, 3 * CIRCLE + 7}) {
            db.assertRows(
                    """
                    SELECT distance FROM unnest(ARRAY[-1000000000, -256, -1, 0, 1, 256, 1500000000]) AS distance,
                      LATERAL (SELECT ((%d + distance) %% %d)::text::xid AS xmin) AS version
                    WHERE %s""".formatted(
                                    horizon + CIRCLE,
                                    CIRCLE,
                                    new PostgresDialect(() -> true).writtenSince(Long.toString(horizon), true)),
                    "0",
                    "1",
                    "256",
                    "1500000000");
        }
    }
}

package org.incrementaljdbc.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SourcesTest {
    @ParameterizedTest
    @EnumSource
    void eachRoundChangesItsShareAndTheLookbackKeepsItsSize(LocalDatabase database) throws SQLException {
        try (Sandbox sandbox = Sandbox.open(database.url())) {
            Sources sources = new Sources(sandbox);
            sources.load(64_000, Table.ORDERS);
            assertThat(countOrders(sandbox, "true")).isEqualTo(64_000);

            for (int round = 0; round < 40; round++) {
                long written = sources.apply(Change.insertsAndUpdates(0.001, Table.ORDERS));

                assertThat(written).isBetween(58L, 70L);
                assertThat(countOrders(sandbox, "updated_at > " + Sources.literal(sources.lastRoundStart())))
                        .isEqualTo(written);
                assertThat(countOrders(
                                sandbox,
                                "updated_at > " + Sources.literal(sources.now().minusDays(3))))
                        .isBetween(1850L, 1990L);
            }
        }
    }

    private static long countOrders(Sandbox sandbox, String condition) throws SQLException {
        return sandbox.query("SELECT count(*) AS n FROM orders WHERE " + condition)
                .first()
                .number("n");
    }
}

package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

class JdbiTest extends ShopTestBase {

    private final Jdbi jdbi = Jdbi.create(url);

    @Test
    void runsAScriptAsOneBatch() throws SQLException {
        String script = String.join(";\r\n", "-- set-up\r\n" + CREATE, ADD_ORDER, ADD_ORDER, REFRESH);

        int[] counts = jdbi.withHandle(handle -> handle.createScript(script).execute());

        assertThat(counts).containsExactly(2, 1, 1, 2);
        assertFresh(4);
    }

    @Test
    void mapsTheReportInATransaction() throws SQLException {
        jdbi.useTransaction(handle -> {
            handle.execute(CREATE);
            handle.createUpdate("INSERT INTO orders (status) VALUES (:status)")
                    .bind("status", "new")
                    .execute();

            assertThat(handle.createQuery(REFRESH).mapToMap().one()).containsEntry("rows_inserted", 1L);
        });

        assertFresh(3);
    }
}

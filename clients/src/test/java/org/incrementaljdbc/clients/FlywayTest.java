package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlywayTest extends ShopTestBase {

    @TempDir
    Path migrations;

    private Flyway flyway;

    @BeforeEach
    void configure() throws IOException {
        Files.writeString(migrations.resolve("V1__open_orders.sql"), "\uFEFF-- Open orders\r\n" + CREATE + ";\r\n");
        flyway = Flyway.configure()
                .dataSource(url, null, null)
                .locations("filesystem:" + migrations)
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .cleanDisabled(false)
                .load();
    }

    @Test
    void createsAndRefreshesInMigrations() throws IOException, SQLException {
        Files.writeString(migrations.resolve("V2__order.sql"), ADD_ORDER + ";\n" + REFRESH + ";\n");

        assertThat(flyway.migrate().migrationsExecuted).isEqualTo(2);

        assertFresh(3);
    }

    @Test
    void aFailedMigrationLeavesNoTableAndNoHelper() throws IOException, SQLException {
        Files.writeString(migrations.resolve("V1__open_orders.sql"), CREATE + ";\nSELECT 1 / 0;\n");

        assertThatThrownBy(flyway::migrate).hasMessageContaining("division by zero");

        assertThat(tables()).containsExactlyInAnyOrder("orders", "flyway_schema_history");
    }

    @Test
    void cleanRemovesEverythingAndTheMigrationsRunAgain() throws SQLException {
        flyway.migrate();

        flyway.clean();
        assertThat(tables()).isEmpty();
        run("CREATE TABLE orders AS SELECT 1 AS id, 'new' AS status, now() AS updated_at");
        flyway.migrate();

        assertFresh(1);
    }
}

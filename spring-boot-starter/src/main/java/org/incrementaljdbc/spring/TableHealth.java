package org.incrementaljdbc.spring;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;

/** Down while a table's last refresh has failed, or the table is older than its target lag. */
final class TableHealth extends AbstractHealthIndicator {
    private final DataSource dataSource;

    TableHealth(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    @Override
    protected void doHealthCheck(Health.Builder health) throws SQLException {
        health.up();
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement()) {
            for (TableStatus table : TableStatus.all(statement)) {
                trouble(table).ifPresent(cause -> health.down().withDetail(table.name(), cause));
            }
        }
    }

    /** An error may quote a row, so it is left to SHOW and the log. */
    private static Optional<String> trouble(TableStatus table) {
        if (table.lastError().isPresent()) {
            return Optional.of("failed");
        }
        // A lag of zero asks for a refresh at each read, and no table stays within it.
        long target = table.targetSeconds().orElse(0);
        return target > 0 && table.lagSeconds().orElse(0) > target ? Optional.of("overdue") : Optional.empty();
    }
}

package org.incrementaljdbc.cli.database;

import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.incrementaljdbc.cli.output.Sheet;
import org.incrementaljdbc.schedule.Schedule;

/** One row of SHOW INCREMENTAL TABLES. */
public record Table(Sheet.Row row) implements Schedule.Table {
    public enum Health {
        /** Within its target lag. */
        FRESH,
        /** It has no target lag to keep. */
        BUILT,
        OVERDUE,
        /** Created WITH NO DATA, or last refreshed by a release that kept no time. */
        UNKNOWN,
        FAILED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean needsAttention() {
            return this != FRESH && this != BUILT;
        }
    }

    /** For people. */
    public String name() {
        return row.text("table_name");
    }

    /** Qualified and quoted, for SQL. */
    @Override
    public String sqlName() {
        return row.text("sql_name");
    }

    @Override
    public OptionalLong lagSeconds() {
        return row.number("lag_seconds");
    }

    public OptionalLong targetLagSeconds() {
        return row.number("target_lag_seconds");
    }

    /** Empty once a refresh has succeeded. */
    public String lastError() {
        return row.text("last_error");
    }

    /** The SQL names of the incremental tables that it reads. */
    @Override
    public List<String> upstream() {
        return row.text("upstream").lines().toList();
    }

    /** The SQL names of the other tables that it reads. */
    public List<String> sources() {
        return row.text("sources").lines().toList();
    }

    public Health health() {
        if (!lastError().isEmpty()) {
            return Health.FAILED;
        } else if (lagSeconds().isEmpty()) {
            return Health.UNKNOWN;
        } else if (targetLagSeconds().isEmpty()) {
            return Health.BUILT;
        }
        return lagSeconds().getAsLong() > targetLagSeconds().getAsLong() ? Health.OVERDUE : Health.FRESH;
    }
}

package org.incrementaljdbc.report;

import java.sql.JDBCType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a statement of ours returns. */
public record Report(List<Column> columns, List<List<@Nullable Object>> rows) {
    /** Its values are {@code String}, {@code Long} or {@code OffsetDateTime}. */
    public record Column(String name, JDBCType type) {
        public static Column text(String name) {
            return new Column(name, JDBCType.VARCHAR);
        }

        public static Column time(String name) {
            return new Column(name, JDBCType.TIMESTAMP_WITH_TIMEZONE);
        }

        public static Column number(String name) {
            return new Column(name, JDBCType.BIGINT);
        }
    }
}

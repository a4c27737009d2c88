package org.incrementaljdbc.workload;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A small result, as text. NULL is the empty string. */
public record Rows(List<String> columns, List<Row> all) {
    public record Row(List<String> columns, List<String> values) {
        public String get(String column) {
            return values.get(columns.indexOf(column));
        }

        public long number(String column) {
            return Long.parseLong(get(column));
        }
    }

    public static Rows read(ResultSet result) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            columns.add(result.getMetaData().getColumnLabel(i));
        }
        List<Row> rows = new ArrayList<>();
        while (result.next()) {
            List<String> values = new ArrayList<>();
            for (int i = 1; i <= columns.size(); i++) {
                values.add(Objects.toString(result.getString(i), ""));
            }
            rows.add(new Row(columns, values));
        }
        return new Rows(columns, rows);
    }

    public Row first() {
        return all.get(0);
    }
}

package org.incrementaljdbc.engine.spark;

import static java.util.Objects.requireNonNullElse;
import static org.incrementaljdbc.engine.spark.SparkCatalog.RULES;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.spark.SparkTypes;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * What DESCRIBE TABLE EXTENDED says of a table or view. It reads no file but the head of a Delta table's log.
 *
 * @param details by their headings, such as {@code Provider}
 */
record Description(List<Column> columns, List<Name> partitionedBy, Map<String, String> details) {
    static final String DELTA = "delta";

    private record Line(String name, String value) {}

    static Optional<Description> find(Session session, TableName table) {
        return Conditions.unless("TABLE_OR_VIEW_NOT_FOUND|SCHEMA_NOT_FOUND", () -> of(session, table));
    }

    static Description of(Session session, TableName table) {
        List<Line> lines = session.query(
                "DESCRIBE TABLE EXTENDED " + RULES.quote(table),
                row -> new Line(row.getString(1), requireNonNullElse(row.getString(2), "")));
        Description found = new Description(new ArrayList<>(), new ArrayList<>(), new HashMap<>());
        String section = "# Columns";
        for (Line line : lines) {
            if (line.value().isEmpty() && line.name().startsWith("# ")) {
                section = line.name();
            } else if (!line.name().isEmpty() && !line.name().equals("# col_name")) {
                found.add(section, line);
            }
        }
        return found;
    }

    private void add(String section, Line line) {
        switch (section) {
            case "# Columns" -> columns.add(SparkTypes.column(line.name(), line.value()));
            case "# Partition Information" -> partitionedBy.add(new Name(line.name()));
            case "# Detailed Table Information" -> details.put(line.name(), line.value());
            default -> {}
        }
    }

    String detail(String heading) {
        return details.getOrDefault(heading, "");
    }

    boolean isView() {
        return detail("Type").equals("VIEW");
    }

    boolean isDelta() {
        return detail("Provider").equalsIgnoreCase(DELTA);
    }

    /** When it was made, as far as the catalog says. A Delta table has {@link #DELTA}, since only its log knows. */
    String identity() {
        return isDelta() ? DELTA : detail("Created Time");
    }

    /** A property whose value is one word, or nothing. */
    String property(String key) {
        Matcher value =
                Pattern.compile("[\\[,]" + Pattern.quote(key) + "=(\\w+)").matcher(detail("Table Properties"));
        return value.find() ? value.group(1) : "";
    }
}

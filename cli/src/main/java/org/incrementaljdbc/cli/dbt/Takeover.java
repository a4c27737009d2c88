package org.incrementaljdbc.cli.dbt;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/**
 * Compares an incremental model with the table that dbt built. The compiled SELECT lacks the incremental block, so it may
 * give other rows than dbt loaded: keys that were numbered from the table itself, or sums over a source that has been purged.
 */
record Takeover(Database database, Node model) {
    /** The usual block, {@code > (select max(c) from {{ this }})}, says which rows dbt has yet to load. */
    private static final Pattern WATERMARK = Pattern.compile(
            "(?is)(>=?)\\s*\\(\\s*select\\s+(?:coalesce\\s*\\(\\s*)?max\\s*\\(\\s*(?:\\w+\\.)?\"?(\\w+)\"?\\s*\\)");

    /** The time or the id of a run, which each run gives all its rows. */
    private static final Pattern RUN_STAMP = Pattern.compile(
            "\\d{4}-\\d\\d-\\d\\d.\\d\\d:\\d\\d:\\d\\d\\.\\d+.*|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** How many of the rows that dbt has loaded would change. */
    long changedRows() throws Failure {
        String rows = "(\n" + model.sql() + ")";
        List<String> columns = new ArrayList<>(database.columns(model.name(), rows));
        columns.retainAll(database.columns(model.name(), model.relation()));
        List<String> conditions = new ArrayList<>(List.of("1 = 1"));
        List<String> key = model.config().texts("unique_key");
        if (!key.isEmpty()) {
            conditions.add("(%1$s) IN (SELECT %1$s FROM %2$s)".formatted(String.join(", ", key), model.relation()));
        }
        Matcher watermark = WATERMARK.matcher(String.join("\n", model.incrementalBlocks()));
        if (watermark.find()) {
            columns.stream()
                    .filter(column -> column.equalsIgnoreCase(quoted(watermark.group(2))))
                    .findFirst()
                    .ifPresent(column -> conditions.add("(%1$s %2$s (SELECT max(%1$s) FROM %3$s)) IS NOT TRUE"
                            .formatted(column, watermark.group(1), model.relation())));
        }
        String values =
                withoutRunStamps(columns, rows).stream().map(Takeover::text).collect(joining(", "));
        if (values.isEmpty()) {
            return 0;
        }
        return database.report(
                        model.name(),
                        "SELECT count(*) AS changed FROM (SELECT %1$s FROM %2$s AS selected WHERE %3$s EXCEPT SELECT %1$s FROM %4$s) AS differing"
                                .formatted(values, rows, String.join(" AND ", conditions), model.relation()))
                .rows()
                .get(0)
                .number("changed")
                .orElse(0);
    }

    private List<String> withoutRunStamps(List<String> columns, String rows) throws Failure {
        if (columns.isEmpty()) {
            return columns;
        }
        List<@Nullable Object> constants = database.report(
                        model.name(),
                        columns.stream()
                                .map(column ->
                                        "CASE WHEN min(%1$s) = max(%1$s) THEN min(%1$s) END".formatted(text(column)))
                                .collect(joining(", ", "SELECT ", " FROM " + rows + " AS selected")))
                .values()
                .get(0);
        return IntStream.range(0, columns.size())
                .filter(i ->
                        !RUN_STAMP.matcher(String.valueOf(constants.get(i))).matches())
                .mapToObj(columns::get)
                .toList();
    }

    private String quoted(String name) {
        return database.rules().quote(new Name(name));
    }

    private static String text(String column) {
        return "CAST(" + column + " AS varchar)";
    }
}

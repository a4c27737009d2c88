package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.TextColumns;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** Gives the helper tables a new shape without losing what they know: kept rows, and which rows have been seen. */
public record HelperMigration(ProgramBuilder program, TablePlan plan, Map<TableName, ReadRange> ranges) {
    /**
     * The helpers end up as the last refresh would have left them under the new query.
     *
     * @param old the columns of each helper table that there is
     */
    public void from(Map<TableName, List<Column>> old) {
        Dialect dialect = plan.dialect();
        HelperTables tables = new HelperTables(program, plan);
        List<HelperTables.Helper> helpers = tables.all(ranges);
        Map<TableName, String> rows = new HashMap<>();
        for (HelperTables.Helper helper : helpers) {
            Source source = helper.source();
            // It may be about to move to another schema.
            TableName former = old.keySet().stream()
                    .filter(table -> table.name().equals(helper.name().name()))
                    .findFirst()
                    .orElse(helper.name());
            List<Column> before = old.get(former);
            if (source != null
                    && before != null
                    && hasAll(before, source.identity().columns())) {
                rows.put(
                        helper.name(),
                        "SELECT * FROM "
                                + program.filled(
                                        "carry over a mirror", "carried", carried(source, former, before), List.of()));
            } else if (source != null) {
                // Rows in the window are left for the next refresh to find.
                List<String> recent =
                        ranges.getOrDefault(source.name(), ReadRange.EVERYTHING).conditions(source.tracker(), dialect);
                rows.put(
                        helper.name(),
                        source.rows(
                                dialect,
                                "_source",
                                List.of(recent.isEmpty() ? "1 = 0" : dialect.isNotTrue(String.join(" AND ", recent)))));
            }
        }
        old.keySet().forEach(table -> program.add(dialect.dropTable(table)));
        for (HelperTables.Helper helper : helpers) {
            // Made from the source, it has the source's present collations.
            tables.create(helper, Builder.empty(helper.query()));
            program.add("fill it", dialect.insert(helper.name(), rows.getOrDefault(helper.name(), helper.query())));
            program.add(dialect.analyze(helper.name()));
        }
    }

    /** Whether a source keeps deleted rows, and they would be lost. */
    public Optional<Source> atRisk(Map<TableName, List<Column>> old) {
        return new HelperTables(program, plan)
                .mirrors(ranges).stream()
                        .flatMap(helper -> Stream.ofNullable(helper.source())
                                .filter(source -> source.keepsDeleted()
                                        && (old.isEmpty()
                                                || !hasAll(
                                                        old.getOrDefault(helper.name(), source.columns()),
                                                        source.identity().columns()))))
                        .findFirst();
    }

    /** Each old row, with any new columns from the live row that agrees with it on the others. */
    private String carried(Source source, TableName mirror, List<Column> before) {
        Dialect dialect = plan.dialect();
        List<Column> common = source.columns().stream()
                .filter(column -> hasAll(before, List.of(column)))
                .toList();
        String retyped = common.stream()
                        .map(column -> retyped(column, mirror, before) + " AS " + dialect.quote(column.name()))
                        .collect(joining(", ", "SELECT ", " FROM " + dialect.quote(mirror) + " AS _kept"))
                + SqlWriter.where(TextColumns.among(dialect, common).held().stream()
                        .map(column -> hasLabelOrIsDeleted(column, source, mirror, before))
                        .toList());
        if (common.size() == source.columns().size()) {
            return retyped;
        }
        UnaryOperator<String> numbered = rows ->
                "(SELECT _all.*, %1$s AS _incremental_image, row_number() OVER (PARTITION BY %1$s ORDER BY %1$s) AS _incremental_copy FROM (%2$s) AS _all)"
                        .formatted(
                                dialect.image(
                                        source.identity().isUnique()
                                                ? source.identity().columns()
                                                : common,
                                        "_all"),
                                rows);
        return """
                SELECT %s
                FROM %s AS _old
                LEFT JOIN %s AS _new ON %s AND _old._incremental_copy = _new._incremental_copy""".formatted(
                source.columns().stream()
                        .map(column -> (common.contains(column) ? "_old." : "_new.") + dialect.quote(column.name()))
                        .collect(joining(", ")),
                numbered.apply(retyped),
                numbered.apply(source.rows(dialect, "_source", List.of())),
                dialect.nullSafeEquals("_old._incremental_image", "_new._incremental_image", SqlType.UNKNOWN));
    }

    private String retyped(Column column, TableName mirror, List<Column> before) {
        Dialect dialect = plan.dialect();
        String value = "_kept." + dialect.quote(column.name());
        if (column.type().kind() == SqlType.Kind.ENUM) {
            String text = dialect.toText(value);
            return dialect.cast(
                    "coalesce(%s, %s)".formatted(dialect.presentLabel(mirror, column, text), text), column.type());
        }
        boolean isSame = before.stream()
                .anyMatch(old -> old.name().equals(column.name())
                        && old.type().sql().equals(column.type().sql()));
        return isSame ? value : dialect.cast(value, column.type());
    }

    /** A live row whose old label is gone is read again. A kept one fails the cast, so that it is not lost. */
    private String hasLabelOrIsDeleted(Column column, Source source, TableName mirror, List<Column> before) {
        Dialect dialect = plan.dialect();
        String text = dialect.toText("_kept." + dialect.quote(column.name()));
        List<Column> key = source.identity().columns();
        String isDeleted = source.isExact() || key.isEmpty()
                ? Boolean.toString(source.keepsDeleted())
                : new Match(dialect, key)
                        .notIn(
                                key.stream()
                                        .map(part -> retyped(part, mirror, before))
                                        .toList(),
                                SqlWriter.nested(source.rows(dialect, "_source", List.of())));
        return "(%s IS NULL OR %s IS NOT NULL OR (%s))"
                .formatted(text, dialect.presentLabel(mirror, column, text), isDeleted);
    }

    private static boolean hasAll(List<Column> columns, List<Column> wanted) {
        return Column.names(columns).containsAll(Column.names(wanted));
    }
}

package org.incrementaljdbc.dialect.h2;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.StandardDialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Grammar;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** H2 2.2 and later, in any compatibility mode. */
public final class H2Dialect extends StandardDialect {
    /** Dropping a table commits, so a work table outlives its run and its name cannot be used again. */
    private static final AtomicLong WORK_TABLES = new AtomicLong();

    private static final Name ROW_ID = new Name("_rowid_");

    private final Grammar grammar;

    public H2Dialect(LexicalRules rules) {
        grammar = new Grammar(rules, true, false, true, false, true, false, true);
    }

    @Override
    public Grammar grammar() {
        return grammar;
    }

    @Override
    public String identical(List<Column> columns, String leftAlias, String rightAlias) {
        return columns.stream()
                .map(column -> nullSafeEquals(exact(column, leftAlias), exact(column, rightAlias), column.type()))
                .collect(joining(" AND "));
    }

    /** A form of the value that no collation or rule of equality blurs. */
    private String exact(Column column, String alias) {
        String value = alias + "." + quote(column.name());
        if (column.type().hasOneSpelling()) {
            return value;
        }
        return column.type().sql().startsWith("BINARY")
                ? "CAST(" + value + " AS VARBINARY)"
                : "STRINGTOUTF8(" + toText(value) + ")";
    }

    @Override
    public String image(List<Column> columns, String alias) {
        return columns.stream().map(column -> exact(column, alias)).collect(joining(", ", "ROW(", ")"));
    }

    @Override
    public Optional<String> checksum(String image) {
        return Optional.of("SUM(CAST(CAST(HASH('SHA-256', " + toText(image) + ") AS BINARY(8)) AS BIGINT))");
    }

    @Override
    public List<Column> rowId() {
        return List.of(new Column(ROW_ID, new SqlType("BIGINT", "BIGINT", SqlType.Kind.INTEGER), false));
    }

    /** The row id is a keyword. */
    @Override
    public String quote(Name name) {
        return name.equals(ROW_ID) ? name.text() : super.quote(name);
    }

    /** A number is a position there only in some modes. */
    @Override
    public String groupByFirst(List<String> selected) {
        return "\nGROUP BY " + String.join(", ", selected);
    }

    @Override
    public String isPlausible(String stamp, SqlType type) {
        return type.isTime()
                ? stamp + " <= CURRENT_TIMESTAMP(9)"
                : type.isExactNumber() ? stamp + " IS NOT NULL" : "ABS(" + stamp + ") < CAST('Infinity' AS DOUBLE)";
    }

    @Override
    protected String interval(String count, String unit) {
        return "INTERVAL '" + count + "' " + unit.toUpperCase(Locale.ROOT);
    }

    @Override
    public String truncate(String time, SqlType type, String unit) {
        return super.truncate(time, type, unit.equals("week") ? "iso_week" : unit);
    }

    /** The time to prepare a query doubles with each level of subqueries. */
    @Override
    public String withTheTypesOf(String query, List<Column> columns) {
        return columns.stream()
                .map(column -> "CAST(NULL AS " + column.type().sql() + ") AS " + quote(column.name()))
                .collect(joining(", ", "SELECT ", ""));
    }

    @Override
    public TableName workTable(TableName helper) {
        return TableName.of(helper.name().text() + "_" + WORK_TABLES.incrementAndGet());
    }

    @Override
    public List<Step> stage(String name, TableName work, String query, List<Column> lookedUpBy) {
        String head = "CREATE LOCAL TEMPORARY TABLE " + quote(work);
        List<Column> indexed =
                lookedUpBy.stream().filter(column -> column.type().isSortable()).toList();
        return List.of(new Step(name, new Operation.CreateTable(work, true, head, query, indexed), Step.Effect.FILLS));
    }

    @Override
    public List<Step> discard(List<TableName> workTables) {
        return List.of();
    }

    /** A name must be unique in its schema, so a helper's index gets none: the helper that it replaces may still be there. */
    @Override
    public List<Step> createIndex(Index index) {
        List<String> keys =
                index.keys().stream().filter(key -> !key.startsWith("(")).toList();
        if (!index.sortable() || keys.isEmpty()) {
            return List.of();
        }
        String parts = "(" + String.join(", ", keys) + ")";
        String sql = "CREATE %sINDEX %sON %s %s"
                .formatted(
                        index.unique() ? "UNIQUE NULLS NOT DISTINCT " : "",
                        index.table().name().text().startsWith("_incremental_") ? "" : quote(index.name()) + " ",
                        quote(index.table()),
                        parts);
        return List.of(Step.of(
                "index " + index.table().name(),
                new Operation.AddIndex(index.table(), index.name(), parts, List.of(), sql)));
    }

    @Override
    protected String update(Merge merge, String condition) {
        return """
                MERGE INTO %s AS _old
                USING %s AS _new
                ON %s
                WHEN MATCHED THEN UPDATE SET %s""".formatted(quote(merge.table()), merge.fresh(), condition, assignments(merge));
    }
}

package org.incrementaljdbc.dialect.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.StandardDialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Grammar;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Lookback;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** DuckDB 1.4 and later. */
public final class DuckDbDialect extends StandardDialect {
    private static final Grammar GRAMMAR =
            new Grammar(LexicalRules.DUCKDB, false, true, true, true, false, true, false);

    private static final Pattern TAGGED = Pattern.compile("\\b(UNION\\(|VARIANT\\b)");

    @Override
    public Grammar grammar() {
        return GRAMMAR;
    }

    @Override
    public boolean hasFullJoin() {
        return true;
    }

    @Override
    public boolean materializesCtes() {
        return true;
    }

    @Override
    public boolean scansToJoin() {
        return true;
    }

    @Override
    public boolean stagesForLessThanAScan() {
        return true;
    }

    @Override
    public Optional<String> spelling(String value, SqlType type) {
        return Optional.of("md5(" + toText(value) + ")");
    }

    @Override
    public boolean comparesBeforeStaging() {
        return true;
    }

    @Override
    public String identical(List<Column> columns, String leftAlias, String rightAlias) {
        return columns.stream()
                .map(column -> nullSafeEquals(bytes(column, leftAlias), bytes(column, rightAlias), column.type()))
                .collect(joining(" AND "));
    }

    /** A form of the value that no collation or rule of equality blurs. */
    private String bytes(Column column, String alias) {
        String value = alias + "." + quote(column.name());
        return switch (column.type().kind()) {
            case TEXT -> "encode(" + value + ")";
            case FLOAT, OTHER -> withTags("encode(" + toText(value) + ")", value, column.type());
            default -> value;
        };
    }

    /** The text of a UNION leaves out its tag, and that of a VARIANT its type. A sort key has both, at any depth. */
    private static String withTags(String text, String value, SqlType type) {
        return TAGGED.matcher(type.sql()).find()
                ? "(" + text + " || create_sort_key(" + value + ", 'ASC NULLS LAST'))"
                : text;
    }

    @Override
    public Optional<String> checksum(String image) {
        return Optional.of("sum(hash(hash(" + image + ")))");
    }

    @Override
    public String image(List<Column> columns, String alias) {
        return columns.isEmpty()
                ? "0"
                : columns.stream().map(column -> bytes(column, alias)).collect(joining(", ", "row(", ")"));
    }

    @Override
    public List<Column> rowId() {
        return List.of(new Column(new Name("rowid"), new SqlType("BIGINT", "BIGINT", SqlType.Kind.INTEGER), false));
    }

    @Override
    public String isPlausible(String stamp, SqlType type) {
        return type.isTime()
                ? stamp + " <= " + cast("now()", type)
                : type.isExactNumber() ? stamp + " IS NOT NULL" : "isfinite(" + stamp + ")";
    }

    /** Arithmetic rounds nanoseconds to the nearest microsecond, which may be later than the stamp itself. */
    @Override
    public String minus(String expression, SqlType type, Lookback lookback) {
        String margin = type.family().equals("TIMESTAMP_NS") ? " - INTERVAL 1 MICROSECOND" : "";
        return super.minus(expression + margin, type, lookback);
    }

    @Override
    public TableName workTable(TableName helper) {
        return TableName.of("temp", "main", helper.name().text());
    }

    @Override
    public List<Step> stage(String name, TableName work, String query, List<Column> lookedUpBy) {
        return List.of(
                Step.of(name, Operation.CreateTable.work(work, "CREATE TEMPORARY TABLE " + quote(work.name()), query)));
    }

    /** Each statement scans the table, so there is one MERGE. How much the table grew tells its inserts from its updates. */
    @Override
    public List<Step> merge(Merge merge) {
        if (merge.updated().isEmpty()) {
            return super.merge(merge);
        } else if (merge.wholeRows()) {
            return rewrite(merge);
        }
        String table = quote(merge.table());
        String sql = """
        MERGE INTO %s AS _old
        USING %s AS _new
        ON %s
        WHEN MATCHED AND %s THEN UPDATE SET %s
        WHEN NOT MATCHED THEN INSERT (%s) VALUES (%s)""".formatted(
                        table,
                        merge.fresh(),
                        merge.key().on(merge.key().arms().get(0), Merge.OLD, Merge.NEW),
                        merge.differs(),
                        assignments(merge),
                        list(merge.columns()),
                        String.join(", ", qualify(Merge.NEW, merge.columns())));
        List<Step> steps = new ArrayList<>(deletes(merge));
        merge.updated().stream()
                .filter(column -> column.type().family().equals("INTERVAL")
                        && !merge.key().columns().contains(column))
                .forEach(column -> steps.add(nudge(merge, column)));
        steps.add(new Step("count the rows before", "SELECT -count(*), count(*), 0 FROM " + table, Step.Effect.COUNTS));
        steps.add(new Step(
                "update rows that differ and insert new ones",
                new Operation.Change(merge.table(), sql),
                Step.Effect.UPDATES));
        steps.add(new Step("count the rows after", "SELECT count(*), -count(*), 0 FROM " + table, Step.Effect.COUNTS));
        return steps;
    }

    /** An update logs a vector for each column of each scattered row, which costs far more than a delete and an insert. */
    private List<Step> rewrite(Merge merge) {
        String table = quote(merge.table());
        String differing = "DELETE FROM %s AS _old\nUSING %s AS _new\nWHERE %s%s"
                .formatted(
                        table,
                        merge.fresh(),
                        merge.key().on(merge.key().arms().get(0), Merge.OLD, Merge.NEW),
                        merge.allDiffer() ? "" : " AND " + merge.differs());
        String missing = merge.allDiffer()
                ? "SELECT " + list(merge.columns()) + " FROM " + merge.fresh() + " AS _new"
                : merge.key().missing(list(merge.columns()), merge.fresh(), table, List.of());
        List<Step> steps = new ArrayList<>(deletes(merge));
        steps.add(new Step(
                "take out rows that differ", new Operation.Change(merge.table(), differing), Step.Effect.REPLACES));
        steps.add(new Step(
                "put in their new versions, and new rows",
                insert(merge.table(), merge.columns(), missing),
                Step.Effect.INSERTS));
        return steps;
    }

    /** An update to an equal value is dropped, so 1 day could never become 24 hours without another value in between. */
    private Step nudge(Merge merge, Column interval) {
        String sql = """
        UPDATE %1$s AS _old SET %2$s = _old.%2$s + INTERVAL 1 MICROSECOND
        FROM %3$s AS _new
        WHERE %4$s AND %5$s AND _old.%2$s = _new.%2$s AND NOT (%6$s)""".formatted(
                        quote(merge.table()),
                        quote(interval.name()),
                        merge.fresh(),
                        merge.key().on(merge.key().arms().get(0), Merge.OLD, Merge.NEW),
                        merge.differs(),
                        identical(List.of(interval), Merge.OLD, Merge.NEW));
        return Step.of("nudge intervals that are equal but spelled anew", new Operation.Change(merge.table(), sql));
    }

    /**
     * Joins here scan and never probe, and an index would cost a refresh more than its writes do. So the table's key, which is
     * checked before each write, is only noted for the tables that read it: as an enum type whose labels are its columns.
     */
    @Override
    public List<Step> createIndex(Index index) {
        if (!index.unique() || !index.sortable()) {
            return List.of();
        }
        String type = quote(index.table().sibling(index.name()));
        String labels = index.keys().stream().map(rules()::literal).collect(joining(", "));
        return List.of(Step.of(
                "note the key of " + index.table().name(),
                "DROP TYPE IF EXISTS %1$s; CREATE TYPE %1$s AS ENUM (%2$s)".formatted(type, labels)));
    }

    /** DuckDB 2.0.0 may push a join's filter below DISTINCT ON, which then picks among too few rows. */
    @Override
    public String fenceDistinctOn(String query) {
        return "WITH _picked AS MATERIALIZED (" + query + ") SELECT * FROM _picked";
    }
}

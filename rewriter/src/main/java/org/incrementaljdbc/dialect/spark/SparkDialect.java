package org.incrementaljdbc.dialect.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.dialect.lakehouse.LakehouseDialect;
import org.incrementaljdbc.dialect.lakehouse.WorkTableReader;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Grammar;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Spark 4, writing to Delta Lake. */
public final class SparkDialect extends LakehouseDialect {
    /** The property that each lasting table starts with. A table that replaces it under plain SQL lacks it. */
    public static final String MARK = "incremental.mark";

    /** The property that lets a column have any name. */
    public static final String MAPPING = "delta.columnMapping.mode";

    private static final Grammar GRAMMAR = new Grammar(LexicalRules.SPARK, true, true, false, false, true);
    private static final String MICROSECONDS = "yyyy-MM-dd HH:mm:ss.SSSSSS";

    private final Function<TableName, List<Name>> partitionColumns;

    /** {@code partitionColumns} gives those by which a table's files are laid out. */
    public SparkDialect(String run, WorkTableReader reader, Function<TableName, List<Name>> partitionColumns) {
        super(run, reader);
        this.partitionColumns = partitionColumns;
    }

    /** A statement with a row for each of the query's columns: its name, and its type. */
    public static String describing(String query) {
        return "DESCRIBE QUERY SELECT * FROM (" + query + ") AS _described";
    }

    @Override
    public String day(String time, SqlType type) {
        return type.sql().equals(SparkTypes.INSTANT)
                ? "date_from_unix_date(CAST(floor(unix_seconds(" + time + ") / 86400) AS int))"
                : super.day(time, type);
    }

    @Override
    public Grammar grammar() {
        return GRAMMAR;
    }

    /** The server puts a variable in place of {@code ${name}}, and a name has no escape for that. */
    @Override
    public String quote(Name name) {
        if (name.text().contains("${")) {
            throw Problem.SUBSTITUTED_NAME.with(name);
        }
        return super.quote(name);
    }

    @Override
    public String quote(TableName table) {
        return table.parts().stream().map(this::quote).collect(joining("."));
    }

    @Override
    public boolean refinesWindows() {
        return false;
    }

    @Override
    public String nullSafeEquals(String left, String right, SqlType type) {
        return "(" + left + " <=> " + right + ")";
    }

    /** To {@code <=>}, 0 and -0 are equal, as are strings that a collation finds alike. Maps cannot be compared at all. */
    @Override
    public String identical(List<Column> columns, String leftAlias, String rightAlias) {
        return columns.stream()
                .map(column -> {
                    List<Column> one = List.of(column);
                    return column.type().hasOneSpelling()
                            ? nullSafeEquals(
                                    qualify(leftAlias, one).get(0),
                                    qualify(rightAlias, one).get(0),
                                    column.type())
                            : image(one, leftAlias) + " = " + image(one, rightAlias);
                })
                .collect(joining(" AND "));
    }

    @Override
    public Optional<String> checksum(String image) {
        return Optional.of("sum(CAST(xxhash64(" + image + ") AS decimal(20, 0)))");
    }

    @Override
    public boolean refusesOverflow() {
        return false;
    }

    /** Left to itself, JSON cuts times to milliseconds. */
    @Override
    public String image(List<Column> columns, String alias) {
        List<String> values = qualify(alias, columns);
        return "to_json(named_struct(%s), map('timeZone', 'UTC', 'timestampFormat', '%2$s', 'timestampNTZFormat', '%2$s'))"
                .formatted(
                        IntStream.range(0, values.size())
                                .mapToObj(i -> "'" + i + "', " + values.get(i))
                                .collect(joining(", ")),
                        MICROSECONDS);
    }

    @Override
    public String toText(String expression) {
        return "CAST(" + expression + " AS string)";
    }

    @Override
    protected Optional<String> withOffset(String value, SqlType type) {
        return type.sql().equals(SparkTypes.INSTANT)
                ? Optional.of(toText(value) + " || date_format(" + value + ", 'XXX')")
                : Optional.empty();
    }

    @Override
    protected String literal(String text, String type) {
        return super.literal(text, SparkTypes.of(type).sql());
    }

    @Override
    protected String interval(String count, String unit) {
        return "INTERVAL '" + count + "' " + unit;
    }

    @Override
    public String isPlausible(String stamp, SqlType type) {
        return type.isTime()
                ? stamp + " <= " + cast("current_timestamp()", type)
                : type.isExactNumber() ? stamp + " IS NOT NULL" : "abs(" + stamp + ") < double('Infinity')";
    }

    /** Plain files, which cost no commit. A cached view would be computed again whenever a table under it is written. */
    @Override
    public List<Step> stage(String name, TableName work, String query, List<Column> lookedUpBy) {
        return List.of(Step.of(
                name, Operation.CreateTable.work(work, "CREATE TABLE " + quote(work) + " USING parquet", query)));
    }

    @Override
    public List<Step> createTable(String name, TableName table, String query) {
        List<Column> columns = reader.rows(describing(query)).orElse(List.of()).stream()
                .map(row -> SparkTypes.column(requireNonNull(row.get(0)), requireNonNull(row.get(1))))
                .toList();
        return createTable(
                name,
                table,
                columns.isEmpty() ? query : storable(table).rows("(" + query + ") AS _bounded", columns),
                columns);
    }

    @Override
    public List<Step> createTable(String name, TableName table, String query, List<Column> columns) {
        String mapping = SparkTypes.needsMapping(columns) ? ", '" + MAPPING + "' = 'name'" : "";
        String head =
                "CREATE TABLE %s USING delta TBLPROPERTIES ('%s' = '%s'%s)".formatted(quote(table), MARK, run, mapping);
        return List.of(Step.of(name, Operation.CreateTable.lasting(table, head, fenced(query))));
    }

    @Override
    public String derivedTable(String query, String alias, List<Column> columns) {
        return columns.stream().anyMatch(column -> column.type().kind() == SqlType.Kind.TEXT)
                ? new Storable(this, List.of()).rows(super.derivedTable(query, "_bounded", columns), columns) + " AS "
                        + alias
                : super.derivedTable(query, alias, columns);
    }

    @Override
    public Operation exchange(TableName table, List<Column> columns, String changes, String on, List<Column> updated) {
        return super.exchange(table, columns, storable(table).changes(changes, columns), on, updated);
    }

    Storable storable(TableName table) {
        return new Storable(this, partitionColumns.apply(table));
    }

    /** The new name must not have a catalog. */
    @Override
    public String rename(TableName table, TableName name) {
        return super.rename(table, new TableName(name.parts().subList(1, 3)));
    }

    @Override
    public Operation delete(TableName table, String condition) {
        return super.delete(table, FENCE + " AND (" + condition + ")");
    }

    /** An INSERT would not say how many rows it wrote. */
    @Override
    public Operation insert(TableName table, List<Column> columns, String query) {
        String rows = fenced(storable(table).rows(super.derivedTable(query, "_named", columns), columns));
        String sql = "MERGE INTO %s\nUSING (%s) AS _new ON false\nWHEN NOT MATCHED THEN %s"
                .formatted(quote(table), rows, insertNew(columns));
        return new Operation.Insert(table, columns, rows, sql);
    }

    @Override
    public Optional<Operation> overwrite(
            TableName table, List<Column> columns, String changes, String on, List<Column> partitionBy) {
        return new ReplaceWhere(this, reader, partitionBy)
                .statement(table, columns, changes, on)
                .map(sql -> new Operation.Change(table, sql));
    }
}

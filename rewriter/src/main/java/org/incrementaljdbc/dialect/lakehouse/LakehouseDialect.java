package org.incrementaljdbc.dialect.lakehouse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.dialect.StandardDialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** The dialect of one run on an engine with no transactions, temporary tables, indexes or row ids. */
public abstract class LakehouseDialect extends StandardDialect implements SingleStatementDialect {
    /** A condition in each write that lasts. The engine puts the lease's deadline in its place, for the server to check. */
    public static final String FENCE = "'_incremental_lease' IS NOT NULL";

    private static final Pattern RANGE = Pattern.compile("/\\* _incremental_range (\\d+) \\*/ ");

    private final List<Supplier<String>> ranges = new ArrayList<>();
    protected final String run;
    protected final WorkTableReader reader;

    /** {@code run} ends the name of each work table, since those are ordinary tables. */
    protected LakehouseDialect(String run, WorkTableReader reader) {
        this.run = run;
        this.reader = reader;
    }

    /** The query's rows, for as long as the lease holds. */
    public static String fenced(String query) {
        return "SELECT * FROM (" + query + ") AS _fenced WHERE " + FENCE;
    }

    /** An instant as text that says its offset. Empty for any other type. */
    protected abstract Optional<String> withOffset(String value, SqlType type);

    /** Without its offset, a time in the hour that the clocks repeat would come back as the first of the two. */
    @Override
    public final String literalText(String value, SqlType type) {
        String plain = toText(value);
        return withOffset(value, type)
                .map(exact ->
                        "CASE WHEN %s = (%s) THEN %s ELSE %s END".formatted(cast(plain, type), value, plain, exact))
                .orElse(plain);
    }

    /** Bytes that are not UTF-8 reach us as the replacement character, so no literal can stand for them. */
    public static boolean isIntact(List<@Nullable String> texts) {
        return texts.stream().noneMatch(text -> text != null && text.contains("\uFFFD"));
    }

    /** The value of an {@link #literalText}, in a type as {@code typeof} spells it. */
    protected String literal(String text, String type) {
        return "CAST(" + rules().literal(text) + " AS " + type + ")";
    }

    public static boolean hasLiterals(SqlType type) {
        return type.isExactNumber() || type.isTime() || type.kind() == SqlType.Kind.TEXT;
    }

    @Override
    public boolean scansToJoin() {
        return true;
    }

    @Override
    public String isNotTrue(String condition) {
        return "NOT coalesce(" + condition + ", false)";
    }

    /** Only literals are sure to let the engine skip files. */
    @Override
    public String withinRange(String value, String rows, Column column) {
        if (!hasLiterals(column.type()) || !rows.matches("(?s)[^(].*_run" + run + ".")) {
            return "";
        }
        ranges.add(() -> range(value, rows, column));
        return "/* _incremental_range " + ranges.size() + " */ ";
    }

    /** Puts in the ranges. They are known only once the statements before this one have filled the work tables. */
    public String withRanges(String sql) {
        return RANGE.matcher(sql)
                .replaceAll(mark -> Matcher.quoteReplacement(
                        ranges.get(Integer.parseInt(mark.group(1)) - 1).get()));
    }

    private String range(String value, String rows, Column column) {
        String query = """
                SELECT %s, %s, typeof(_low) FROM (SELECT min(%3$s) AS _low, max(%3$s) AS _high FROM %4$s) AS _range
                WHERE _low IS NOT NULL""".formatted(
                literalText("_low", column.type()), literalText("_high", column.type()), quote(column.name()), rows);
        return reader.rows(query)
                .flatMap(found -> found.stream().findFirst())
                .filter(LakehouseDialect::isIntact)
                .map(range -> "((%1$s) BETWEEN %2$s AND %3$s OR (%1$s) IS NULL) AND "
                        .formatted(value, end(range, 0), end(range, 1)))
                .orElse("");
    }

    private String end(List<@Nullable String> range, int which) {
        return literal(requireNonNull(range.get(which)), requireNonNull(range.get(2)));
    }

    @Override
    public List<Column> rowId() {
        return List.of();
    }

    @Override
    public TableName workTable(TableName helper) {
        return helper.sibling(new Name(helper.name() + "_run" + run));
    }

    /** The engine drops them once it has let go of the lease, along with any that a crash left. */
    @Override
    public List<Step> discard(List<TableName> workTables) {
        return List.of();
    }

    @Override
    public List<Step> createIndex(Index index) {
        return List.of();
    }

    /** It becomes a work table, so that it can be put back if the run fails. */
    @Override
    public Step dropTable(TableName table) {
        return Step.of(
                "set " + table.name() + " aside", new Operation.DropTable(table, rename(table, workTable(table))));
    }

    public String rename(TableName table, TableName name) {
        return "ALTER TABLE " + quote(table) + " RENAME TO " + quote(name);
    }

    @Override
    public Step clear(TableName table) {
        return Step.of(
                "empty " + table.name(),
                new Operation.Change(table, "DELETE FROM " + quote(table) + " WHERE " + FENCE));
    }

    @Override
    public Operation insert(TableName table, String query) {
        return super.insert(table, fenced(query));
    }

    /** One statement, since each costs a commit. */
    @Override
    public List<Step> replaceRows(
            String what, TableName table, List<Column> columns, Match key, String lost, String gained) {
        List<Name> keys = Column.names(key.columns());
        String keysAlone = columns.stream()
                .map(column -> keys.contains(column.name()) ? quote(column.name()) : "NULL")
                .collect(joining(", "));
        String changes = """
                (SELECT 1 AS %1$s, %2$s FROM %3$s AS _gained
                UNION ALL SELECT %1$s, %4$s FROM (SELECT DISTINCT -1 AS %1$s%5$s FROM %6$s AS _lost) AS _keys)""".formatted(
                        SIGN, list(columns), gained, keysAlone, keys.isEmpty() ? "" : ", " + list(key.columns()), lost);
        String on = "_new." + SIGN + " = -1 AND " + key.on(key.arms().get(0), Merge.OLD, Merge.NEW);
        return List.of(Step.of("replace those rows of " + what, exchange(table, columns, changes, on, List.of())));
    }

    @Override
    public Operation exchange(TableName table, List<Column> columns, String changes, String on, List<Column> updated) {
        String update = updated.isEmpty()
                ? ""
                : updated.stream()
                        .map(column -> quote(column.name()))
                        .map(name -> name + " = _new." + name)
                        .collect(joining(", ", "\nWHEN MATCHED THEN UPDATE SET ", ""));
        String sql = """
                MERGE INTO %1$s AS _old
                USING (SELECT * FROM %2$s AS _changes WHERE %3$s) AS _new ON %4$s
                WHEN MATCHED AND _new.%5$s = -1 THEN DELETE%6$s
                WHEN NOT MATCHED AND _new.%5$s = 1 THEN %7$s""".formatted(quote(table), changes, FENCE, on, SIGN, update, insertNew(columns));
        return new Operation.Change(table, sql);
    }

    /** The action of a MERGE that inserts {@code _new}. */
    protected final String insertNew(List<Column> columns) {
        return "INSERT (" + list(columns) + ") VALUES (" + String.join(", ", qualify(Merge.NEW, columns)) + ")";
    }
}

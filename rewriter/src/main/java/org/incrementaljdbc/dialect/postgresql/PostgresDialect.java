package org.incrementaljdbc.dialect.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.dialect.Match;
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

/** PostgreSQL 15 and later. */
public final class PostgresDialect extends StandardDialect {
    /** The statistics target while a statement of ours runs. It samples 900 rows, where the usual one would sort them all. */
    public static final String SAMPLE_OF_WORK_TABLES = "3";

    /** {@code random_page_cost} for a refresh, which probes indexes for a few rows. */
    public static final String COST_OF_A_PROBE = "1.1";

    private static final Grammar GRAMMAR = new Grammar(LexicalRules.POSTGRESQL, true, false, false, false);
    private static final String TEMPORARY = "pg_temp";
    private static final long TRANSACTION_IDS = 1L << 32;

    private final BooleanSupplier mayUseTemporaryTables;

    public PostgresDialect(BooleanSupplier mayUseTemporaryTables) {
        this.mayUseTemporaryTables = mayUseTemporaryTables;
    }

    @Override
    public Grammar grammar() {
        return GRAMMAR;
    }

    @Override
    public boolean hasFullJoin() {
        return true;
    }

    @Override
    public boolean probesIndexes() {
        return true;
    }

    @Override
    public boolean materializesCtes() {
        return true;
    }

    @Override
    public boolean noticesEdits() {
        return true;
    }

    /** IS NULL is also true of a composite value whose fields are all NULL. */
    @Override
    public String isNull(String value, SqlType type) {
        return value + (type.isSortable() ? " IS NULL" : " IS NOT DISTINCT FROM NULL");
    }

    /** IS NOT DISTINCT FROM can only be joined by a nested loop. Arrays hash, and take NULL elements as equal. */
    @Override
    public String nullSafeEquals(String left, String right, SqlType type) {
        return "ARRAY[%s] = ARRAY[%s] AND (%s) = (%s)"
                .formatted(cast(left, type), cast(right, type), isNull(left, type), isNull(right, type));
    }

    @Override
    public boolean nullSafeEqualsIsQuick() {
        return false;
    }

    @Override
    public String identical(List<Column> columns, String leftAlias, String rightAlias) {
        return row(columns, leftAlias) + "::record *= " + row(columns, rightAlias) + "::record";
    }

    @Override
    public String image(List<Column> columns, String alias) {
        return "(" + row(columns, alias) + "::text COLLATE \"C\")";
    }

    private String row(List<Column> columns, String alias) {
        return "ROW(" + String.join(", ", qualify(alias, columns)) + ")";
    }

    @Override
    public boolean canStore(Name column) {
        return !column.text().matches("tableoid|ctid|[xc]m(in|ax)");
    }

    /** Partitions number their rows apart. */
    @Override
    public List<Column> rowId() {
        return Stream.of(List.of("tableoid", "oid"), List.of("ctid", "tid"))
                .map(pair -> new Column(
                        new Name(pair.get(0)), new SqlType(pair.get(1), pair.get(1), SqlType.Kind.SORTABLE), false))
                .toList();
    }

    @Override
    public String isPlausible(String stamp, SqlType type) {
        if (type.isTime()) {
            return stamp + " <= now()";
        }
        return type.kind() == SqlType.Kind.INTEGER
                ? stamp + " IS NOT NULL"
                : "%1$s > '-Infinity' AND %1$s < 'Infinity'".formatted(stamp);
    }

    /**
     * Transaction ids wrap around, so "later" means within half of their circle. A frozen row may pass, which does no harm.
     * {@code age} is the cheaper test, but no parallel worker may call it.
     */
    @Override
    public String writtenSince(String horizon, boolean ofEveryRow) {
        long first = Long.parseLong(horizon) % TRANSACTION_IDS;
        if (!ofEveryRow) {
            return "age(xmin) <= (SELECT age('" + first + "'::xid))";
        }
        long last = (first + TRANSACTION_IDS / 2 - 1) % TRANSACTION_IDS;
        return "(xidsend(xmin) >= xidsend('%s') %s xidsend(xmin) <= xidsend('%s'))"
                .formatted(first, first < last ? "AND" : "OR", last);
    }

    @Override
    public List<Step> prefer(Access access, boolean fromNowOn) {
        if (access == Access.FEW_ROWS) {
            // Workers take 10 ms to start, and do so even for a branch that a one-time filter then skips.
            return List.of(new Step(
                    fromNowOn ? "start workers only for large scans" : "allow workers again",
                    "SET LOCAL parallel_setup_cost = " + (fromNowOn ? 50_000 : 1_000),
                    Step.Effect.UNHURRIED));
        }
        if (access == Access.MANY_ROWS) {
            return List.of(new Step(
                    fromNowOn ? "plan with the server's own costs" : "plan for few rows again",
                    "SET LOCAL random_page_cost = " + (fromNowOn ? "DEFAULT" : COST_OF_A_PROBE),
                    Step.Effect.UNHURRIED));
        }
        String rival = access == Access.WHOLE ? "indexonlyscan" : "indexscan";
        String way = access == Access.WHOLE ? "read by a plain scan" : "read by a bitmap scan";
        return List.of(new Step(
                fromNowOn ? way : "allow any scan again",
                "SET LOCAL enable_" + rival + " = " + !fromNowOn,
                Step.Effect.UNHURRIED));
    }

    @Override
    public List<Step> noteLabels(TableName table, Column ofEnum) {
        return List.of(new PostgresLabels(this, table, ofEnum).note());
    }

    @Override
    public String presentLabel(TableName table, Column ofEnum, String text) {
        return new PostgresLabels(this, table, ofEnum).present(text);
    }

    @Override
    public Optional<String> notANumber(SqlType type) {
        return type.kind() == SqlType.Kind.DECIMAL ? Optional.of("'NaN'::numeric") : Optional.empty();
    }

    /** Months, days and microseconds are each added as whole numbers. */
    @Override
    public boolean addsExactly(SqlType type) {
        return type.isExactNumber() || type.sql().equals("interval");
    }

    @Override
    public Optional<String> average(String sum, String count, SqlType type) {
        return Optional.of("(" + sum + (type.isNumber() ? "::numeric / " : " / ") + count + ")");
    }

    /** These are the server's own steps. It takes the root to as many decimals as the variance has. */
    @Override
    public Optional<String> spread(String function, String count, String sum, String squares) {
        int lost = function.endsWith("_pop") ? 0 : 1;
        String numerator = "(%1$s * %2$s - %3$s::numeric * %3$s)".formatted(count, squares, sum);
        String variance = "(%1$s / (%2$s::numeric * (%2$s - %3$d)))".formatted(numerator, count, lost);
        String value = function.startsWith("var")
                ? variance
                : "round(sqrt(%1$s * 1.00000000000000000000), coalesce(scale(%1$s), 0))".formatted(variance);
        return Optional.of("(CASE WHEN %s > %d THEN CASE WHEN %s > 0 THEN %s ELSE 0 END END)"
                .formatted(count, lost, numerator, value));
    }

    /** Each scale has twelve digits of its own to count in. */
    @Override
    public Optional<String> scaleTally(String value) {
        return Optional.of("('1e' || 12 * scale(" + value + "))::numeric");
    }

    @Override
    public String rescaled(String sum, String tally) {
        return "round(%s, coalesce((length(%s::text) - 1) / 12, 0))".formatted(sum, tally);
    }

    @Override
    public TableName workTable(TableName helper) {
        return mayUseTemporaryTables.getAsBoolean()
                ? TableName.of(TEMPORARY, helper.name().text())
                : helper;
    }

    /** Without statistics the planner would hash the whole table rather than probe its index for a few rows. */
    @Override
    public List<Step> stage(String name, TableName work, String query, List<Column> lookedUpBy) {
        Step create = new Step(
                name,
                Operation.CreateTable.work(
                        work,
                        (mayUseTemporaryTables.getAsBoolean()
                                        ? "CREATE TEMPORARY TABLE %s ON COMMIT DROP"
                                        : "CREATE UNLOGGED TABLE %s")
                                .formatted(quote(work)),
                        query),
                Step.Effect.FILLS);
        return lookedUpBy.isEmpty()
                ? List.of(create)
                : List.of(
                        create,
                        new Step(
                                "take its statistics",
                                "ANALYZE " + quote(work) + " (" + list(lookedUpBy) + ")",
                                Step.Effect.UNHURRIED));
    }

    @Override
    public List<Step> discard(List<TableName> workTables) {
        return workTables.isEmpty()
                ? List.of()
                : List.of(new Step(
                        "drop the work tables",
                        new Operation.DropWorkTables(
                                workTables,
                                workTables.stream().map(this::quote).collect(joining(", ", "DROP TABLE ", ""))),
                        Step.Effect.UNHURRIED));
    }

    /** An update that finds room in its page and changes no indexed column leaves the indexes alone. */
    @Override
    public List<Step> replaceRows(
            String what, TableName table, List<Column> columns, Match key, String lost, String gained) {
        if (key.arms().size() > 1 || key.columns().isEmpty()) {
            return super.replaceRows(what, table, columns, key, lost, gained);
        }
        String sql = """
        MERGE INTO %1$s AS _old
        USING (SELECT DISTINCT ON (%2$s) * FROM (
        SELECT true AS _incremental_stays, %3$s FROM %4$s AS _gained
        UNION ALL SELECT false, %3$s FROM %5$s AS _lost
        ) AS _both ORDER BY %2$s, _incremental_stays DESC) AS _new
        ON %6$s
        WHEN MATCHED AND _incremental_stays THEN UPDATE SET (%3$s) = ROW(%7$s)
        WHEN MATCHED THEN DELETE
        WHEN NOT MATCHED AND _incremental_stays THEN INSERT (%3$s) VALUES (%7$s)""".formatted(
                        quote(table),
                        list(key.columns()),
                        list(columns),
                        gained,
                        lost,
                        key.on(Match.Arm.NO_NULLS, Merge.OLD, Merge.NEW),
                        String.join(", ", qualify(Merge.NEW, columns)));
        return List.of(Step.of("write them to " + what, sql));
    }

    /**
     * The spare room is for such updates. With no replica identity, a FOR ALL TABLES publication would make every update and delete fail.
     */
    @Override
    public List<Step> createTable(String name, TableName table, String query) {
        Step identity = Step.of("allow its replication", "ALTER TABLE " + quote(table) + " REPLICA IDENTITY FULL");
        return List.of(
                new Step(
                        name,
                        "CREATE TABLE " + quote(table) + " WITH (fillfactor = 90) AS\n" + query,
                        Step.Effect.FILLS),
                identity);
    }

    @Override
    public List<Step> analyze(TableName table) {
        String target = "SET LOCAL default_statistics_target = ";
        return List.of(
                new Step("sample as the server does", target + "DEFAULT", Step.Effect.UNHURRIED),
                Step.of("take its statistics", "ANALYZE " + quote(table)),
                new Step("sample little again", target + SAMPLE_OF_WORK_TABLES, Step.Effect.UNHURRIED));
    }

    @Override
    public List<Step> createIndex(Index index) {
        return new PostgresIndexes(this).create(index);
    }

    @Override
    public List<Step> indexNulls(Index index) {
        return new PostgresIndexes(this).createForNulls(index);
    }

    @Override
    public List<Step> addPrimaryKey(TableName table, Name constraint, List<Column> key) {
        String sql = "ALTER TABLE %s ADD CONSTRAINT %s PRIMARY KEY (%s)"
                .formatted(quote(table), quote(constraint), list(key));
        return List.of(Step.of("index " + table.name(), new Operation.AddPrimaryKey(table, key, sql)));
    }

    @Override
    public Step clear(TableName table) {
        return Step.of("empty " + table.name(), "TRUNCATE " + quote(table));
    }

    /** A cast of {@code bpchar} drops the spaces that tell its spellings apart. */
    @Override
    public Optional<String> spelling(String value, SqlType type) {
        return Optional.of("(CAST((" + value + ") AS text) COLLATE \"C\")")
                .filter(any -> !type.sql().equals("bpchar"));
    }

    /** The transaction may have begun before it got the table's lock. */
    @Override
    public String now() {
        return "pg_catalog.statement_timestamp()";
    }
}

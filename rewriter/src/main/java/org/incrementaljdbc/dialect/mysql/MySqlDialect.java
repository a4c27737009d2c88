package org.incrementaljdbc.dialect.mysql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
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
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** MariaDB 10.11 and MySQL 8, and later. */
public final class MySqlDialect extends StandardDialect {
    /** The primary key of a table that has no other. SELECT * and an INSERT with no column list pass it over. */
    public static final String ROW_KEY = "_incremental_row";

    public static final String ROW_KEY_DEFINITION =
            ROW_KEY + " BIGINT UNSIGNED NOT NULL AUTO_INCREMENT INVISIBLE PRIMARY KEY";

    private static final Grammar GRAMMAR = new Grammar(LexicalRules.MYSQL, true, false, false, false, true);

    private static final Pattern DIRECTION = Pattern.compile("(?i) (a|de)sc$");
    private static final int MAX_INDEX_COLUMNS = 16;

    /** An index entry holds 3,072 bytes, and a character takes up to four. The rest is for columns that are not strings. */
    private static final int INDEXED_CHARACTERS = 640;

    /** The most of one column that every row format and every kind of text can index. */
    private static final int LONGEST_PREFIX = 60;

    private final boolean keysWorkTables;
    private final BooleanSupplier keysTables;

    /** For a server that takes tables with no primary key. */
    public MySqlDialect() {
        this(false, () -> false);
    }

    /**
     * A helper table is always made with a {@link #ROW_KEY}. The arguments say whether the server needs one elsewhere too.
     *
     * @param keysTables for the incremental table itself, and asked only when one is made
     */
    public MySqlDialect(boolean keysWorkTables, BooleanSupplier keysTables) {
        this.keysWorkTables = keysWorkTables;
        this.keysTables = keysTables;
    }

    @Override
    public Grammar grammar() {
        return GRAMMAR;
    }

    @Override
    public boolean deletesLockWhatTheyRead() {
        return true;
    }

    @Override
    public boolean comparesBeforeStaging() {
        return true;
    }

    /** In an INSERT, MariaDB runs EXISTS once for each row of the large table. */
    @Override
    public boolean prefersIn() {
        return true;
    }

    @Override
    public String nullSafeEquals(String left, String right, SqlType type) {
        return "(" + left + " <=> " + right + ")";
    }

    /** Only {@code =} lets EXISTS start from the few rows and probe the many. */
    @Override
    public boolean nullSafeEqualsIsQuick() {
        return false;
    }

    /** Text is compared as text too, since only that can use an index. */
    @Override
    public String identical(List<Column> columns, String leftAlias, String rightAlias) {
        List<String> conditions = new ArrayList<>();
        for (Column column : columns) {
            String left = leftAlias + "." + quote(column.name());
            String right = rightAlias + "." + quote(column.name());
            SqlType type = column.type();
            if (type.isSortable()) {
                conditions.add(nullSafeEquals(left, right, type));
            }
            if (!type.isSortable() || type.kind() == SqlType.Kind.LOOSE_TEXT) {
                conditions.add(nullSafeEquals(bytes(left), bytes(right), type));
            }
        }
        return String.join(" AND ", conditions);
    }

    @Override
    public Optional<String> checksum(String image) {
        return Optional.of("SUM(CAST(CONV(HEX(LEFT(" + image + ", 8)), 16, 10) AS UNSIGNED))");
    }

    /** A digest, since a sort looks only at the first kilobyte of a value. */
    @Override
    public String image(List<Column> columns, String alias) {
        return columns.isEmpty()
                ? "'none'"
                : columns.stream()
                        .map(column ->
                                "IFNULL(" + exactText(alias + "." + quote(column.name()), column.type()) + ", 'null')")
                        .collect(joining(", ", "UNHEX(SHA2(CONCAT_WS(',', ", "), 256))"));
    }

    /** Two instants print alike when the clocks go back. */
    private static String exactText(String value, SqlType type) {
        if (MySqlTypes.name(type).equals("timestamp")) {
            return bytes("UNIX_TIMESTAMP(" + value + ")");
        }
        return type.kind() == SqlType.Kind.FLOAT
                ? bytes(MySqlTypes.digits(value, type))
                : type.isExactNumber() || type.isTime() ? bytes(value) : "SHA2(" + bytes(value) + ", 256)";
    }

    private static String bytes(String value) {
        return "CAST(" + value + " AS BINARY)";
    }

    @Override
    public List<Column> rowId() {
        return List.of();
    }

    @Override
    public String cast(String expression, SqlType type) {
        return MySqlTypes.cast(expression, type);
    }

    /** With no length, a column made of it would be only as wide as its first value. */
    @Override
    public String toText(String expression) {
        return "CAST(" + expression + " AS CHAR(4000000) CHARACTER SET utf8mb4)";
    }

    @Override
    protected String interval(String count, String unit) {
        return "INTERVAL " + count + " " + unit.toUpperCase(Locale.ROOT);
    }

    @Override
    public String isPlausible(String stamp, SqlType type) {
        return stamp + (type.isTime() ? " <= NOW(6)" : " IS NOT NULL");
    }

    @Override
    public String truncate(String time, SqlType type, String unit) {
        if (unit.equals("week")) {
            return cast("DATE(" + time + ") - INTERVAL WEEKDAY(" + time + ") DAY", type);
        }
        String format = switch (unit) {
            case "year" -> "%Y-01-01";
            case "month" -> "%Y-%m-01";
            case "day" -> "%Y-%m-%d";
            default -> "%Y-%m-%d %H:00:00";
        };
        return cast("DATE_FORMAT(" + time + ", '" + format + "')", type);
    }

    @Override
    public Optional<String> average(String sum, String count, SqlType type) {
        return Optional.of("(" + sum + " / " + count + ")");
    }

    @Override
    public TableName workTable(TableName helper) {
        return helper;
    }

    /** The index is declared with the table, since adding one would commit. */
    @Override
    public List<Step> stage(String name, TableName work, String query, List<Column> lookedUpBy) {
        List<String> index = indexParts(lookedUpBy, any -> false).map(parts -> "INDEX " + parts).stream()
                .toList();
        return filled(name, create(work, true, index, keysWorkTables, columnsOf(query)), query);
    }

    @Override
    public List<Step> discard(List<TableName> workTables) {
        String sql = workTables.stream().map(this::quote).collect(joining(", ", "DROP TEMPORARY TABLE IF EXISTS ", ""));
        return workTables.isEmpty()
                ? List.of()
                : List.of(Step.of("drop the work tables", new Operation.DropWorkTables(workTables, sql)));
    }

    @Override
    public List<Step> createTable(String name, TableName table, String query) {
        return filled(name, create(table, false, List.of(), true, columnsOf(query)), query);
    }

    /** Left to itself, the table would take on NOT NULL, defaults and ON UPDATE from the sources. */
    @Override
    public List<Step> createTable(String name, TableName table, String query, List<Column> columns) {
        return List.of(Step.of(name, create(table, false, definitions(columns), keysTables.getAsBoolean(), query)));
    }

    /** Makes a work table that has these columns, and no rows. */
    public Operation.CreateTable workTableOf(TableName work, List<Column> columns) {
        return create(work, true, definitions(columns), keysWorkTables, "");
    }

    /** Makes a work table that has the query's columns, and no rows. */
    public Operation.CreateTable workTableLike(TableName work, String query) {
        return create(work, true, List.of(), keysWorkTables, columnsOf(query));
    }

    private static List<String> definitions(List<Column> columns) {
        return columns.stream().map(MySqlTypes::definition).toList();
    }

    private Operation.CreateTable create(
            TableName table, boolean isWork, List<String> declared, boolean hasRowKey, String query) {
        List<String> all = new ArrayList<>(declared);
        if (hasRowKey) {
            all.add(ROW_KEY_DEFINITION);
        }
        String head = "CREATE %sTABLE %s%s ENGINE = InnoDB"
                .formatted(
                        isWork ? "TEMPORARY " : "",
                        quote(table),
                        all.isEmpty() ? "" : " (" + String.join(", ", all) + ")");
        return new Operation.CreateTable(table, isWork, head, query, List.of());
    }

    private List<Step> filled(String name, Operation.CreateTable create, String query) {
        return List.of(
                Step.of("make room for the next step's rows", create),
                new Step(name, insert(create.table(), query), create.isWork() ? Step.Effect.FILLS : Step.Effect.NONE));
    }

    /** A query with the same columns and no rows. The outer join makes each of them take NULL. */
    private static String columnsOf(String query) {
        return "SELECT _columns.* FROM (SELECT 1) AS _one LEFT JOIN (" + query + ") AS _columns ON TRUE LIMIT 0";
    }

    /**
     * No index but a primary key is unique: that would let NULLs repeat, and not strings that start alike. The key is checked
     * before each write.
     */
    @Override
    public List<Step> createIndex(Index index) {
        List<Column> keys = index.keys().stream()
                .flatMap(key -> index.columns().stream()
                        .filter(column -> quote(column.name())
                                .equals(DIRECTION.matcher(key).replaceFirst(""))))
                .toList();
        Predicate<Column> descends =
                column -> index.keys().stream().anyMatch((quote(column.name()) + " desc")::equalsIgnoreCase);
        // A table lends the columns of this index to others as its key, so it has all of them or is not made.
        boolean partial = index.unique() && (!index.sortable() || keys.size() > MAX_INDEX_COLUMNS);
        return indexParts(partial ? List.of() : keys, descends).stream()
                .map(parts ->
                        new Step("index " + index.table().name(), addIndex(index, keys, parts), Step.Effect.OPTIONAL))
                .toList();
    }

    private Operation addIndex(Index index, List<Column> keys, String parts) {
        boolean isPrimary = index.isKeyWithoutNulls() && fitsPrimaryKey(keys);
        String what = isPrimary ? "PRIMARY KEY (" + list(keys) + ")" : "INDEX " + quote(index.name()) + " " + parts;
        return new Operation.AddIndex(
                index.table(),
                index.name(),
                parts,
                isPrimary ? keys : List.of(),
                "ALTER TABLE " + quote(index.table()) + " ADD " + what);
    }

    /** Whether an index entry holds the whole of every value of these columns. */
    public static boolean fitsPrimaryKey(List<Column> key) {
        return key.stream().allMatch(column -> column.type().isSortable())
                && key.stream()
                                .mapToLong(column ->
                                        MySqlTypes.length(column.type()).orElse(0))
                                .sum()
                        <= INDEXED_CHARACTERS;
    }

    private Optional<String> indexParts(List<Column> wanted, Predicate<Column> descends) {
        List<Column> columns = wanted.stream()
                .filter(column -> column.type().isSortable()
                        && MySqlTypes.length(column.type()).orElse(1) > 0)
                .limit(MAX_INDEX_COLUMNS)
                .toList();
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        int share = INDEXED_CHARACTERS / columns.size();
        return Optional.of(columns.stream()
                .map(column -> quote(column.name())
                        + (MySqlTypes.length(column.type()).orElse(0) > share
                                ? "(" + Math.min(share, LONGEST_PREFIX) + ")"
                                : "")
                        + (descends.test(column) ? " DESC" : ""))
                .collect(joining(", ", "(", ")")));
    }

    @Override
    public List<Step> addPrimaryKey(TableName table, Name constraint, List<Column> key) {
        String sql = "ALTER TABLE " + quote(table) + " ADD PRIMARY KEY (" + list(key) + ")";
        return List.of(Step.of("index " + table.name(), new Operation.AddPrimaryKey(table, key, sql)));
    }

    /** In this form, and not the one for a single table, the optimiser may start from a subquery's few rows. */
    @Override
    public Operation delete(TableName table, String condition) {
        return new Operation.Change(table, "DELETE _old FROM " + quote(table) + " AS _old\nWHERE " + condition);
    }

    @Override
    protected String update(Merge merge, String condition) {
        String assignments = merge.updated().stream()
                .map(column -> quote(column.name()))
                .map(name -> "_old." + name + " = _new." + name)
                .collect(joining(", "));
        return """
                UPDATE %s AS _old, %s AS _new
                SET %s
                WHERE %s""".formatted(quote(merge.table()), merge.fresh(), assignments, condition);
    }

    /** Grouping by a sort looks only at the first {@code max_sort_length} bytes. */
    @Override
    public boolean canGroup(SqlType type) {
        return type.isSortable()
                && !type.sql().matches("(?is).*(text|blob|(char|binary)\\((\\d{4,}|[3-9]\\d\\d|2[6-9]\\d)\\)).*");
    }

    @Override
    public Optional<String> spelling(String value, SqlType type) {
        return Optional.of("SHA2(" + bytes(value) + ", 256)").filter(any -> canGroup(type));
    }

    @Override
    public String now() {
        return "current_timestamp(6)";
    }
}

package org.incrementaljdbc.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Grammar;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Lookback;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** One engine's SQL. Plans ask it what it can do, never what it is called. */
public interface Dialect {
    Grammar grammar();

    default LexicalRules rules() {
        return grammar().rules();
    }

    default String quote(Name name) {
        return rules().quote(name);
    }

    default String quote(TableName table) {
        return rules().quote(table);
    }

    /** Each column under an alias, such as {@code _new."id"}. */
    default List<String> qualify(String alias, List<Column> columns) {
        return columns.stream()
                .map(column -> alias + "." + quote(column.name()))
                .toList();
    }

    /** The columns' names between commas. */
    default String list(List<Column> columns) {
        return columns.stream().map(column -> quote(column.name())).collect(joining(", "));
    }

    /** Whether a DELETE or UPDATE locks the rows that it only reads. If so, what it needs of a source is staged first. */
    default boolean deletesLockWhatTheyRead() {
        return false;
    }

    /** Whether a named window can build on another. */
    default boolean refinesWindows() {
        return true;
    }

    /** Whether a row costs so much more to stage or lock than to read that those which did not change are first set aside. */
    default boolean comparesBeforeStaging() {
        return false;
    }

    /** Whether only IN, and not EXISTS, lets a query start from the subquery's few rows. */
    default boolean prefersIn() {
        return false;
    }

    /** Whether an outer join on equal keys, even a FULL one, takes one pass over each side. */
    default boolean hasFullJoin() {
        return false;
    }

    /** Whether a join with a few rows looks them up in an index, so that each row fewer is time saved. */
    default boolean probesIndexes() {
        return false;
    }

    /** Whether {@code WITH … AS MATERIALIZED} computes a query once, for less than a work table costs. */
    default boolean materializesCtes() {
        return false;
    }

    /** Whether every edit of a table by plain SQL is noticed, so that a refresh may build on the table's values. */
    default boolean noticesEdits() {
        return false;
    }

    /** Whether a join reads all of a table however few rows it meets. Then no index pays, and the fewest joins are the quickest. */
    default boolean scansToJoin() {
        return false;
    }

    /** Whether a work table of a few rows is worth making just to spare a scan of a table, or of some of its columns. */
    default boolean stagesForLessThanAScan() {
        return false;
    }

    // Comparing

    default String isNull(String value, SqlType type) {
        return value + " IS NULL";
    }

    /** A condition to put before a match of the value with a column of a few rows, ending in AND, if one spares reading. */
    default String withinRange(String value, String rows, Column column) {
        return "";
    }

    default String isNotTrue(String condition) {
        return "(" + condition + ") IS NOT TRUE";
    }

    /** Equality that takes NULL for a value. */
    String nullSafeEquals(String left, String right, SqlType type);

    /** Whether that is as quick as {@code =}. If not, rows with NULLs are matched apart from the rest. */
    boolean nullSafeEqualsIsQuick();

    /** Whether the two rows are the same in every byte, which is stricter than {@code =} and works for every type. */
    String identical(List<Column> columns, String leftAlias, String rightAlias);

    /** A value that can be grouped and sorted, and is equal only for identical rows. */
    String image(List<Column> columns, String alias);

    /** Text that differs for equal values that are written differently, such as 1.0 and 1.00, if the engine can give that. */
    default Optional<String> spelling(String value, SqlType type) {
        return Optional.empty();
    }

    /** An aggregate of the rows' {@link #image} that their order does not change. Empty if edits are noticed by other means. */
    default Optional<String> checksum(String image) {
        return Optional.empty();
    }

    /** The hidden columns that tell apart a table's rows at one moment. */
    List<Column> rowId();

    /** Whether a table's column can have this name, as a view's can. */
    default boolean canStore(Name column) {
        return true;
    }

    /** Whether a table's column can have this type, as a query's can. */
    default boolean canStore(SqlType type) {
        return !altersOnStoring(type) && !type.sql().matches("(?i)\"?(_?record|unknown|null|void)\"?(\\[])?");
    }

    /** Whether a table may take values of this type, and give back others. */
    default boolean altersOnStoring(SqlType type) {
        return false;
    }

    /** Whether GROUP BY takes values of this type, and compares all of each. */
    default boolean canGroup(SqlType type) {
        return type.isSortable();
    }

    /** Whether a table with these columns has them, and hides none behind a column of its own. */
    default boolean hasRowId(List<Column> columns) {
        return !rowId().isEmpty()
                && rowId().stream().allMatch(id -> rules().indexOf(Column.names(columns), id.name()) < 0);
    }

    // Values

    String cast(String expression, SqlType type);

    String toText(String expression);

    /** The time of the statement, as precise as a table stores it. */
    default String now() {
        return "current_timestamp";
    }

    /** The date of a time. A later time never has an earlier one, as it can in a zone that puts its clocks back over midnight. */
    default String day(String time, SqlType type) {
        return (type.sql().matches("(?i).*(with time zone|timestamptz).*")
                        ? "CAST((%s) AT TIME ZONE 'UTC' AS date)"
                        : "CAST(%s AS date)")
                .formatted(time);
    }

    /** A stored reading of the clock as the session took it, where a value has a time zone that a table does not keep. */
    default String inSessionZone(String time, SqlType type) {
        return time;
    }

    /** Text from which a cast gives back the very same value. */
    default String literalText(String value, SqlType type) {
        return toText(value);
    }

    /** The expression less the lookback. A time keeps its type. */
    String minus(String expression, SqlType type, Lookback lookback);

    /** Whether a stamp may become the watermark: a time that is not in the future, or a finite number. */
    String isPlausible(String stamp, SqlType type);

    /** The start of the hour, day, week, month or year that a time is in. A week starts on Monday. */
    String truncate(String time, SqlType type, String unit);

    /** The start of the period after the one that starts at a time. */
    String next(String start, SqlType type, String unit, int periods);

    /**
     * Whether a row was written by the transaction {@code horizon} or a later one, for relations with row versions.
     *
     * @param ofEveryRow whether no other condition narrows the scan
     */
    String writtenSince(String horizon, boolean ofEveryRow);

    /** The steps that have the next queries read a table in one way, or that end that. */
    default List<Step> prefer(Access access, boolean fromNowOn) {
        return List.of();
    }

    /** The value of an exact type that no subtraction can take out of a sum, if the type has one. */
    Optional<String> notANumber(SqlType type);

    /** Notes which label each text in a column stands for, so that {@link #presentLabel} can follow one that is renamed. */
    default List<Step> noteLabels(TableName table, Column ofEnum) {
        return List.of();
    }

    /** The present label for some text from that column, or NULL if the enum no longer has it. */
    default String presentLabel(TableName table, Column ofEnum, String text) {
        return text;
    }

    /** Whether arithmetic that overflows is always an error, and never NULL. */
    default boolean refusesOverflow() {
        return true;
    }

    /** Whether subtracting a value from a sum of this type gives just the sum of the others. */
    default boolean addsExactly(SqlType type) {
        return type.isExactNumber();
    }

    /** Exactly what {@code avg} gives as that type for values of this sum and count, if that can be said. */
    Optional<String> average(String sum, String count, SqlType type);

    /** Exactly what a variance or standard deviation gives for exact numbers of this count, sum and sum of squares, if that can be said. */
    default Optional<String> spread(String function, String count, String sum, String squares) {
        return Optional.empty();
    }

    /**
     * For a decimal type whose values each have their own scale: a number whose sum over some values tells how many have each scale.
     */
    default Optional<String> scaleTally(String value) {
        return Optional.empty();
    }

    /** A sum with the scale of the longest value that a sum of {@link #scaleTally} still counts. */
    default String rescaled(String sum, String tally) {
        return sum;
    }

    // Statements

    /** A query as a FROM item, with its columns named by position. */
    String derivedTable(String query, String alias, List<Column> columns);

    /** A GROUP BY clause, on a line of its own, for the first expressions of a select list. */
    default String groupByFirst(List<String> selected) {
        return IntStream.rangeClosed(1, selected.size())
                .mapToObj(Integer::toString)
                .collect(joining(", ", "\nGROUP BY ", ""));
    }

    /** A query with DISTINCT ON, in a form that is safe to join with a few values. */
    default String fenceDistinctOn(String query) {
        return query;
    }

    /** Where rows are staged for the length of one run. */
    TableName workTable(TableName helper);

    /** Makes a work table. Later steps will look its rows up by the given columns. */
    List<Step> stage(String name, TableName work, String query, List<Column> lookedUpBy);

    List<Step> discard(List<TableName> workTables);

    /** Makes a lasting table out of a query's rows. */
    List<Step> createTable(String name, TableName table, String query);

    /** The same for a table that must have just these columns. */
    default List<Step> createTable(String name, TableName table, String query, List<Column> columns) {
        return createTable(name, table, query);
    }

    /** Tells the planner about a table that was just filled. */
    List<Step> analyze(TableName table);

    List<Step> createIndex(Index index);

    /** What else it takes to look up keys that have a NULL, where that index does not serve {@link Match.Arm#SOME_NULL}. */
    default List<Step> indexNulls(Index index) {
        return List.of();
    }

    /** Declares a helper's key, which lets {@code GROUP BY id} select its other columns as it does on the source. */
    List<Step> addPrimaryKey(TableName table, Name constraint, List<Column> key);

    Step dropTable(TableName table);

    /** Empties a helper table. */
    Step clear(TableName table);

    /** A DELETE whose condition knows the table as {@code _old}. */
    Operation delete(TableName table, String condition);

    default Operation insert(TableName table, List<Column> columns, String query) {
        String sql = "INSERT INTO " + quote(table) + " (" + list(columns) + ")\n" + query;
        return new Operation.Insert(table, columns, query, sql);
    }

    /** An INSERT of a query that has all the table's columns, in order. */
    default Operation insert(TableName table, String query) {
        return extend(table, query);
    }

    /** An INSERT of whole rows into a work table, which needs none of the guards of a write that lasts. */
    default Operation extend(TableName work, String query) {
        return new Operation.Insert(work, List.of(), query, "INSERT INTO " + quote(work) + "\n" + query);
    }

    List<Step> merge(Merge merge);

    /** The part of a merge that updates, on an engine that {@link #probesIndexes}. */
    List<Step> updates(Merge merge);

    /** The part of a merge that deletes. */
    default List<Step> deletes(Merge merge) {
        return merge.deletes().stream()
                .map(condition ->
                        new Step("delete rows that left", delete(merge.table(), condition), Step.Effect.DELETES))
                .toList();
    }

    /** Takes a helper table's rows with the keys of {@code lost} out, and puts the rows of {@code gained} in. Both have its columns. */
    default List<Step> replaceRows(
            String what, TableName table, List<Column> columns, Match key, String lost, String gained) {
        Stream<Step> deletes = key.in(Merge.OLD, lost).stream()
                .map(condition -> Step.of("take old rows out of " + what, delete(table, condition)));
        Step insert = Step.of(
                "put new rows in " + what,
                insert(table, columns, "SELECT " + list(columns) + " FROM " + gained + " AS _new"));
        return Stream.concat(deletes, Stream.of(insert)).toList();
    }

    /** A query that stands in for {@code query}, whose columns are given, where only their types matter. */
    default String withTheTypesOf(String query, List<Column> columns) {
        return query;
    }
}

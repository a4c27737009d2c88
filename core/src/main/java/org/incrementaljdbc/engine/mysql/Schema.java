package org.incrementaljdbc.engine.mysql;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.dialect.mysql.MySqlTypes;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** What information_schema says of tables. Given a whole name, either server finds it as it would in SQL. */
public record Schema(Session session) {
    static final String OF_TABLE = " WHERE table_schema = ? AND table_name = ?";

    private static final Set<String> AFTER_COLUMNS =
            Set.of("primary", "unique", "key", "fulltext", "spatial", "constraint");

    /** A view's literals have the collation of the session that created it, which its text does not say. */
    private static final String VIEW = "SELECT view_definition FROM information_schema.views" + OF_TABLE
            + " AND view_definition <> '' AND (BINARY collation_connection = BINARY @@collation_connection OR view_definition NOT LIKE '%''%')";

    /**
     * A table or view.
     *
     * @param engine null for a view
     * @param created in seconds, like {@code now}
     */
    public record Entry(
            TableName name, @Nullable String engine, long created, long now, long rows, boolean partitioned) {}

    /** One column of an index, or an expression, which has no name. */
    record Part(
            String index,
            boolean unique,
            @Nullable String column,
            @Nullable String prefix,
            String comment) {}

    /** The database of a table that is named in full. */
    static String of(TableName table) {
        return table.schema().orElseThrow().text();
    }

    static String[] parts(TableName table) {
        return new String[] {of(table), table.name().text()};
    }

    public Optional<Entry> find(TableName table) {
        return session.first(
                "SELECT table_schema, table_name, engine, UNIX_TIMESTAMP(create_time), UNIX_TIMESTAMP(), table_rows, create_options LIKE '%partitioned%' FROM information_schema.tables"
                        + OF_TABLE + " AND table_type <> 'TEMPORARY'",
                row -> new Entry(
                        TableName.of(row.getString(1), row.getString(2)),
                        row.getString(3),
                        row.getLong(4),
                        row.getLong(5),
                        row.getLong(6),
                        row.getBoolean(7)),
                parts(table));
    }

    /** Empty unless it is a view whose text the login may see, and that means the same in this session. */
    Optional<String> viewText(TableName name) {
        return session.strings(VIEW, parts(name)).stream().findFirst();
    }

    List<Name> names(String database) {
        return session.query(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = ?",
                row -> new Name(row.getString(1)),
                database);
    }

    List<Name> startingWith(TableName prefix) {
        return names(of(prefix)).stream()
                .filter(name -> name.text().startsWith(prefix.name().text()))
                .sorted(Comparator.comparing(Name::text))
                .toList();
    }

    /** Those that {@code *} stands for. */
    public List<Column> columns(TableName table) {
        return session.query(
                "SELECT column_name, column_type, collation_name, is_nullable FROM information_schema.columns"
                        + OF_TABLE + " AND extra NOT LIKE '%INVISIBLE%' ORDER BY ordinal_position",
                row -> new Column(
                        new Name(row.getString(1)),
                        MySqlTypes.of(row.getString(2), row.getString(3)),
                        row.getString(4).equals("YES")),
                parts(table));
    }

    /** Each index's parts in order, by its name. */
    Map<String, List<Part>> indexes(TableName table) {
        Map<String, List<Part>> indexes = new LinkedHashMap<>();
        session.query(
                        "SELECT index_name, non_unique, column_name, sub_part, index_comment FROM information_schema.statistics"
                                + OF_TABLE + " ORDER BY index_name <> 'PRIMARY', index_name, seq_in_index",
                        row -> new Part(
                                row.getString(1),
                                row.getInt(2) == 0,
                                row.getString(3),
                                row.getString(4),
                                row.getString(5)),
                        parts(table))
                .forEach(part -> indexes.computeIfAbsent(part.index(), any -> new ArrayList<>())
                        .add(part));
        return indexes;
    }

    /** Each column as SHOW CREATE TABLE states it, starting with its name. */
    List<Tokens> columnDefinitions(TableName table) {
        LexicalRules rules = LexicalRules.MYSQL;
        Tokens create = session.first(
                        "SHOW CREATE TABLE " + rules.quote(table), row -> Tokens.of(row.getString(2), rules))
                .orElseThrow();
        return create.inside(create.find(i -> create.get(i).is("("))).items().stream()
                .takeWhile(item -> !item.get(0).isAny(AFTER_COLUMNS))
                .toList();
    }

    /** A temporary table hides the real one even from its full name. */
    boolean isShadowed(TableName table) {
        return session.query(
                        "SHOW CREATE TABLE " + LexicalRules.MYSQL.quote(table),
                        row -> row.getString(2).startsWith("CREATE TEMPORARY"))
                .contains(true);
    }
}

package org.incrementaljdbc.engine.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.incrementaljdbc.engine.UniqueIndex;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlType.Kind;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Reads DuckDB's catalog functions. */
final class DuckDbCatalog implements Catalog {
    private static final LexicalRules RULES = LexicalRules.DUCKDB;

    private static final String TABLES =
            "SELECT database_name, schema_name, table_name, true, sql, table_oid FROM duckdb_tables() WHERE lower(table_name) = lower(?)";

    private static final String VIEWS =
            "SELECT database_name, schema_name, view_name, false, sql, view_oid FROM duckdb_views() WHERE lower(view_name) = lower(?)";

    /** getIndexInfo hides constraints. An incremental table's key is noted in a type, or in format 1 by an index that is not unique. */
    private static final String KEYS = """
            SELECT constraint_type = 'PRIMARY KEY' AS is_primary, constraint_text, false FROM duckdb_constraints()
            WHERE database_name = $1 AND schema_name = $2 AND table_name = $3 AND constraint_type IN ('PRIMARY KEY', 'UNIQUE')
            UNION ALL SELECT false, sql, NOT is_unique FROM duckdb_indexes()
            WHERE database_name = $1 AND schema_name = $2 AND table_name = $3 AND (is_unique OR index_name = $4)
            UNION ALL
            SELECT false, '(' || array_to_string(labels, ', ') || ')', true FROM duckdb_types()
            WHERE database_name = $1 AND schema_name = $2 AND type_name = $4
            ORDER BY is_primary DESC, 2""";

    private static final String TEMPORARY =
            "SELECT table_name FROM duckdb_tables() WHERE temporary UNION ALL SELECT view_name FROM duckdb_views() WHERE temporary AND NOT internal";

    private final Session session;
    private final DuckDbRoutines routines;
    private @Nullable SearchPath path;

    DuckDbCatalog(Session session) {
        this.session = session;
        routines = new DuckDbRoutines(session);
    }

    /** A table or view, and the statement that would create it. */
    record Entry(TableName name, boolean isTable, String sql, String oid) {}

    /** The first of the candidates that exists. Views take several times as long to list, so that waits until one could be it. */
    static Optional<Entry> find(Session session, List<TableName> candidates) {
        TableName first = candidates.get(0);
        List<Entry> entries = new ArrayList<>(entries(session, TABLES, first.name()));
        if (entries.stream().noneMatch(table -> same(table.name(), first))) {
            entries.addAll(entries(session, VIEWS, first.name()));
        }
        return candidates.stream()
                .flatMap(candidate -> entries.stream().filter(entry -> same(entry.name(), candidate)))
                .findFirst();
    }

    private static List<Entry> entries(Session session, String sql, Name name) {
        return session.query(
                sql,
                row -> new Entry(
                        TableName.of(row.getString(1), row.getString(2), row.getString(3)),
                        row.getBoolean(4),
                        row.getString(5),
                        row.getString(6)),
                name.text());
    }

    static boolean same(TableName one, TableName other) {
        return IntStream.range(0, one.parts().size())
                .allMatch(i -> RULES.same(one.parts().get(i), other.parts().get(i)));
    }

    @Override
    public Optional<String> version(List<TableName> relations, List<TableName> routines, String select) {
        return new DuckDbVersions(session).of(relations, select);
    }

    /** A foreign key cannot leave its schema. */
    @Override
    public boolean isReferenced(TableName table) {
        String sql =
                "SELECT 1 FROM duckdb_constraints() WHERE database_name = ? AND schema_name = ? AND lower(referenced_table) = lower(?)";
        return !session.strings(sql, DuckDbTables.parts(table)).isEmpty();
    }

    @Override
    public boolean readsFiles() {
        return true;
    }

    @Override
    public Optional<Relation> relation(TableName name) {
        if (name.isFiles()) {
            return Optional.of(new Relation(
                    name, false, describe("FROM " + RULES.quote(name)), List.of(), false, null, false, "", "", ""));
        }
        List<TableName> candidates = new ArrayList<>(path().candidates(name));
        candidates.add(TableName.of("temp", "main", name.name().text()));
        return find(session, candidates).map(this::relation);
    }

    private SearchPath path() {
        path = path == null ? SearchPath.of(session) : path;
        return path;
    }

    /** Temporary tables come first on any search path, but after a CTE. */
    @Override
    public String unshadowed(String select) {
        String shadowed = session.strings(TEMPORARY).stream()
                .flatMap(name -> find(session, path().candidates(TableName.of(name))).stream())
                .map(real -> RULES.quote(real.name().name()) + " AS (FROM " + RULES.quote(real.name()) + ")")
                .collect(joining(", "));
        return shadowed.isEmpty() ? select : "WITH " + shadowed + " SELECT * FROM (" + select + ")";
    }

    private Relation relation(Entry entry) {
        TableName name = entry.name();
        Tokens sql = Tokens.of(entry.sql(), RULES);
        boolean namesCollation = entry.isTable() && sql.stream().anyMatch(token -> token.is("collate"));
        // Strings under a collation can be equal and yet differ.
        boolean collated = namesCollation || hasDefaultCollation();
        List<Column> columns = session.query("DESCRIBE " + RULES.quote(name), row -> {
            SqlType type = type(row.getString(2));
            boolean loose = collated && type.kind() == Kind.TEXT;
            return new Column(
                    new Name(row.getString(1)),
                    loose ? new SqlType(type.sql(), name + "." + row.getString(1), Kind.OTHER) : type,
                    !entry.isTable() || row.getString(3).equals("YES"));
        });
        if (!entry.isTable()) {
            Tokens select = sql.slice(
                    sql.find(i -> sql.get(i).is("as")) + 1,
                    sql.find(i -> sql.get(i).is(";")));
            Optional<String> bindings = new ViewBindings(session, path()).ofItsOwn(name, select);
            String text = bindings.isPresent() ? null : select.text();
            String types = bindings.map(digest -> digest + select.text()).orElse("");
            return new Relation(name, false, columns, List.of(), false, text, false, entry.oid(), "", types);
        }
        List<UniqueIndex> keys = keys(entry, columns, collated);
        return new Relation(
                name,
                true,
                columns,
                keys.stream().map(UniqueIndex::columns).toList(),
                keys.stream().anyMatch(UniqueIndex::primary),
                null,
                false,
                entry.oid(),
                "",
                namesCollation ? sql.from(sql.find(i -> sql.get(i).is("("))).text() : "");
    }

    private boolean hasDefaultCollation() {
        return !session.strings("SELECT current_setting('default_collation')")
                .get(0)
                .isEmpty();
    }

    /** An index compares bytes, so under a collation it lets in strings that are equal. */
    private List<UniqueIndex> keys(Entry entry, List<Column> columns, boolean collated) {
        TableName table = entry.name();
        Helpers helpers = new Helpers(table, RULES);
        List<Name> loose = Column.names(columns.stream()
                .filter(column -> collated && column.type().sql().equals("VARCHAR"))
                .toList());
        return session
                .query(
                        KEYS,
                        row -> {
                            List<Name> key = keyColumns(row.getString(2), columns);
                            return new UniqueIndex(
                                    row.getBoolean(1), key, row.getBoolean(3), !Collections.disjoint(key, loose));
                        },
                        table.parts().get(0).text(),
                        table.parts().get(1).text(),
                        table.name().text(),
                        // The type outlasts a plain DROP of its table.
                        entry.sql().contains(helpers.mark().text())
                                ? helpers.keyIndex().text()
                                : "")
                .stream()
                .filter(index -> !index.columns().isEmpty() && index.isKeyOf(table, columns, session, RULES))
                .toList();
    }

    /** The columns in a constraint's or index's parentheses; none if there is an expression among them. */
    private static List<Name> keyColumns(String definition, List<Column> columns) {
        Tokens tokens = Tokens.of(definition, RULES);
        List<Name> names = Column.names(columns);
        List<Integer> positions = tokens.inside(tokens.find(i -> tokens.get(i).is("("))).items().stream()
                .map(item -> item.size() == 1 && item.get(0).isName() ? RULES.indexOf(names, item.name(0)) : -1)
                .toList();
        return positions.contains(-1)
                ? List.of()
                : positions.stream().map(names::get).toList();
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        return routines.named(names);
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names, String select) {
        return routines.calledBy(select, names);
    }

    /** The catalog does not show a macro's defaults, but they are among the constants of the plan. */
    @Override
    public String defaultArguments(String select) {
        return session.strings(
                        "SELECT md5(string_agg(value::varchar, ' ' ORDER BY id)) FROM json_tree(json_serialize_plan(%s, optimize := false)) WHERE key = 'value'"
                                .formatted(RULES.literal(select)))
                .toString();
    }

    @Override
    public List<Column> describe(String select) {
        return session.query(
                "DESCRIBE SELECT * FROM (" + select + ")",
                row -> new Column(new Name(row.getString(1)), type(row.getString(2)), true));
    }

    private static SqlType type(String name) {
        Kind kind = switch (name.replaceFirst("\\([\\d,]+\\)$", "")) {
            case "TINYINT",
                    "SMALLINT",
                    "INTEGER",
                    "BIGINT",
                    "HUGEINT",
                    "UTINYINT",
                    "USMALLINT",
                    "UINTEGER",
                    "UBIGINT",
                    "UHUGEINT" -> Kind.INTEGER;
            case "DECIMAL" -> Kind.DECIMAL;
            case "FLOAT", "DOUBLE" -> Kind.FLOAT;
            case "VARCHAR" -> Kind.TEXT;
            case "DATE" -> Kind.DATE;
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS", "TIMESTAMP WITH TIME ZONE" ->
                Kind.TIMESTAMP;
            case "BOOLEAN", "UUID", "TIME", "BLOB" -> Kind.SORTABLE;
            default -> name.matches("(?s)ENUM\\(.*'\\)") ? Kind.SORTABLE : Kind.OTHER;
        };
        return new SqlType(name, name, kind);
    }
}

package org.incrementaljdbc.engine.postgresql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;

/**
 * Changes a table's columns in place, so that all that refers to the table goes on doing so. Names here are quoted.
 *
 * @param model a table with the columns that are wanted
 */
record PostgresReshape(Session session, String table, String model) {
    private static final String COLUMNS = """
            SELECT attname, format_type(atttypid, atttypmod), CASE WHEN attcollation <> 0 THEN ' COLLATE ' || attcollation::regcollation ELSE '' END
            FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum""";

    /** Statements that would make again all that goes when a column is dropped. */
    private static final String ATTACHMENTS = """
            WITH t AS (SELECT ?::regclass AS name), a AS (SELECT name, a.* FROM t JOIN pg_attribute a ON attrelid = name WHERE attnum > 0 AND NOT attisdropped)
            SELECT sql FROM (
              SELECT 1, format('ALTER TABLE %s ADD CONSTRAINT %I %s', name, conname, pg_get_constraintdef(oid)) FROM t JOIN pg_constraint ON conrelid = name
              UNION ALL SELECT 2, replace(pg_get_indexdef(indexrelid), ' ON ONLY ', ' ON ') FROM t JOIN pg_index ON indrelid = name
                WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND conrelid = name)
              UNION ALL SELECT 3, format('COMMENT ON INDEX %s IS %L', indexrelid::regclass, comment) FROM t JOIN pg_index ON indrelid = name,
                obj_description(indexrelid, 'pg_class') AS comment WHERE comment IS NOT NULL
              UNION ALL SELECT 3, format('COMMENT ON COLUMN %s.%I IS %L', name, attname, comment) FROM a, col_description(name, attnum) AS comment WHERE comment IS NOT NULL
              UNION ALL SELECT 3, format('ALTER TABLE %s ALTER %I SET NOT NULL', name, attname) FROM a WHERE attnotnull
              UNION ALL SELECT 3, format('ALTER TABLE %s ALTER %I SET DEFAULT %s', name, attname, pg_get_expr(adbin, adrelid)) FROM a JOIN pg_attrdef ON adrelid = name AND adnum = attnum
              UNION ALL SELECT 3, format('GRANT %s (%I) ON %s TO %s%s', privilege_type, attname, name, CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
                CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END) FROM a, aclexplode(attacl)
            ) AS attachments (turn, sql) ORDER BY turn, sql""";

    private record Type(String name, String collation) {}

    /** Gives an empty table the model's columns in the model's order. A column can only move by being dropped and added. */
    void toMatch() {
        Map<Name, Type> wanted = columns(model);
        Map<Name, Type> old = columns(table);
        drop(old.keySet().stream().filter(name -> !wanted.containsKey(name)).toList());
        List<Name> inPlace = new ArrayList<>();
        List<Name> order = List.copyOf(wanted.keySet());
        for (Name name : old.keySet()) {
            if (inPlace.size() < order.size() && order.get(inPlace.size()).equals(name)) {
                inPlace.add(name);
            }
        }
        List<Name> added = order.subList(inPlace.size(), order.size());
        List<Name> moved = added.stream().filter(old::containsKey).toList();
        List<Name> retyped = order.stream()
                .filter(name -> old.containsKey(name) && !Objects.equals(wanted.get(name), old.get(name)))
                .toList();
        PostgresViews views = new PostgresViews(session, table);
        views.remadeAfter(retyped, () -> {
            retype(retyped.stream().filter(inPlace::contains).toList(), wanted, name -> "NULL");
            if (moved.isEmpty()) {
                add(added, wanted);
                return;
            }
            List<String> attachments = session.strings(ATTACHMENTS, table);
            views.unhookedDuring(() -> {
                drop(moved);
                add(added, wanted);
            });
            List<String> left = session.strings(ATTACHMENTS, table);
            attachments.stream()
                    .filter(attachment -> !left.contains(attachment))
                    .forEach(session::execute);
        });
    }

    void apply(ColumnChanges changes) {
        Map<Name, Type> wanted = columns(model);
        List<Name> retyped = Column.names(changes.retyped());
        drop(Column.names(changes.dropped()));
        new PostgresViews(session, table)
                .remadeAfter(
                        retyped,
                        () -> retype(
                                retyped,
                                wanted,
                                name -> quote(name) + "::"
                                        + requireNonNull(wanted.get(name)).name()));
        add(Column.names(changes.added()), wanted);
    }

    private Map<Name, Type> columns(String relation) {
        Map<Name, Type> columns = new LinkedHashMap<>();
        session.query(
                        COLUMNS,
                        row -> Map.entry(new Name(row.getString(1)), new Type(row.getString(2), row.getString(3))),
                        relation)
                .forEach(column -> columns.put(column.getKey(), column.getValue()));
        return columns;
    }

    private void drop(List<Name> columns) {
        alter(columns, name -> "DROP " + quote(name));
    }

    private void retype(List<Name> columns, Map<Name, Type> types, Function<Name, String> value) {
        alter(
                columns,
                name -> "ALTER " + quote(name) + " TYPE " + spelled(name, types) + " USING " + value.apply(name));
    }

    private void add(List<Name> columns, Map<Name, Type> types) {
        alter(columns, name -> "ADD " + quote(name) + " " + spelled(name, types));
    }

    private void alter(List<Name> columns, Function<Name, String> action) {
        if (!columns.isEmpty()) {
            session.execute(columns.stream().map(action).collect(joining(", ", "ALTER TABLE " + table + " ", "")));
        }
    }

    private static String spelled(Name column, Map<Name, Type> types) {
        Type type = requireNonNull(types.get(column));
        return type.name() + type.collation();
    }

    private static String quote(Name name) {
        return LexicalRules.POSTGRESQL.quote(name);
    }
}

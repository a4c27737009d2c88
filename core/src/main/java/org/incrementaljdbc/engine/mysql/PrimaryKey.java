package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/**
 * The primary key that we give a table. It takes the place of the invisible row key in one statement, so that a server which
 * requires a primary key never sees the table without one. It cannot be named, so its comment tells it from the user's.
 */
record PrimaryKey(Session session, Ddl ddl, TableName table) {
    private static final LexicalRules RULES = LexicalRules.MYSQL;
    private static final String NAME = "PRIMARY";

    /** The columns of the table's primary key, whoever made it. */
    List<Name> columns() {
        return parts().stream()
                .map(part -> new Name(requireNonNull(part.column())))
                .toList();
    }

    boolean isOurs() {
        return parts().stream().anyMatch(part -> part.comment().equals(comment()));
    }

    /** Gives a helper table its key. */
    void add(List<Column> key) {
        alter(Stream.concat(droppingRowKey().stream(), Stream.of(adding(Column.names(key)))), List.of());
    }

    /**
     * Gives the incremental table its key, and says whether it could. A table that has a primary key or NOT NULL there
     * is the user's design, which {@link #drop} could not give back.
     */
    boolean offer(List<Column> wanted) {
        List<Name> key = Column.names(wanted);
        List<String> rowKey = droppingRowKey();
        List<Column> columns = new Schema(session).columns(table);
        if ((rowKey.isEmpty() && !parts().isEmpty())
                || columns.stream().anyMatch(column -> !column.nullable() && RULES.indexOf(key, column.name()) >= 0)) {
            return false;
        }
        if (columns.size() == key.size()) {
            // MySQL ignores a new default on a column that only its primary key has made NOT NULL.
            new Mark(session, ddl.helpers()).put(table, ddl);
        }
        return !ServerError.DECLINED_PRIMARY_KEY.stops(
                () -> alter(Stream.concat(rowKey.stream(), Stream.of(adding(key))), dropping(key, !rowKey.isEmpty())));
    }

    /** Drops the key if it is ours, and lets its columns take NULL again. */
    void drop() {
        if (isOurs()) {
            List<Name> key = columns();
            boolean needsRowKey = new Replication(session).requiresPrimaryKeys();
            List<String> reversal = new ArrayList<>(needsRowKey ? dropping(MySqlDialect.ROW_KEY) : List.of());
            reversal.add(adding(key));
            alter(dropping(key, needsRowKey).stream(), reversal);
        }
    }

    private String adding(List<Name> key) {
        return "ADD PRIMARY KEY (%s) COMMENT '%s'"
                .formatted(key.stream().map(RULES::quote).collect(joining(", ")), comment());
    }

    /** MODIFY states a column in full, so each is given as the server has it, with its default and comment. */
    private List<String> dropping(List<Name> key, boolean needsRowKey) {
        List<String> changes = new ArrayList<>(List.of("DROP PRIMARY KEY"));
        for (Tokens column : new Schema(session).columnDefinitions(table)) {
            if (RULES.indexOf(key, column.name(0)) >= 0) {
                int at = column.find(i -> column.hasAt(i, "not", "null"));
                changes.add("MODIFY "
                        + (at == column.size()
                                ? column.written()
                                : column.slice(0, at).written() + " "
                                        + column.from(at + 1).written()));
            }
        }
        if (needsRowKey) {
            changes.add("ADD " + MySqlDialect.ROW_KEY_DEFINITION);
        }
        return changes;
    }

    private List<String> droppingRowKey() {
        Optional<String> rowKey = ColumnReader.rowKey(session, RULES.quote(table));
        return rowKey.map(PrimaryKey::dropping).orElse(List.of());
    }

    private static List<String> dropping(String rowKey) {
        return List.of("DROP PRIMARY KEY", "DROP " + rowKey);
    }

    private void alter(Stream<String> changes, List<String> reversal) {
        ddl.alter(
                RULES.quote(table),
                changes.collect(joining(", ")),
                reversal.isEmpty() ? null : String.join(", ", reversal));
    }

    private List<Schema.Part> parts() {
        return new Schema(session).indexes(table).getOrDefault(NAME, List.of());
    }

    private String comment() {
        return ddl.helpers().keyIndex().text();
    }
}

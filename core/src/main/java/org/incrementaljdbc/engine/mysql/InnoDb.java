package org.incrementaljdbc.engine.mysql;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** What InnoDB's own dictionary says of tables. Only a login with PROCESS can read it. */
record InnoDb(Session session, boolean isMariaDb) {
    /** It changes when the table is recreated or truncated. */
    Optional<String> id(TableName table) {
        return ask("BINARY name = ?", row -> "#" + row.getString("table_id"), String.join("/", Schema.parts(table)))
                .stream()
                .findFirst();
    }

    /**
     * The same, for a name with any letters, and on MySQL with the number of times that columns were added or dropped. InnoDB
     * spells unusual letters in a code of its own, so tables of similar names may be included.
     */
    List<String> facts(TableName table) {
        return factsLike(pattern(table));
    }

    List<String> factsStartingWith(TableName prefix) {
        return factsLike(pattern(prefix) + "%");
    }

    private static String pattern(TableName table) {
        return Stream.of(Schema.parts(table))
                .map(part -> part.replaceAll("\\W+", "%").replace("_", "!_"))
                .collect(joining("/"));
    }

    private List<String> factsLike(String pattern) {
        return ask("LOWER(name) LIKE LOWER(?) ESCAPE '!'", InnoDb::cells, pattern).stream()
                .sorted()
                .toList();
    }

    private static String cells(ResultSet row) throws SQLException {
        StringJoiner cells = new StringJoiner(" ");
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            cells.add(row.getString(i));
        }
        return cells.toString();
    }

    private List<String> ask(String condition, Session.Reader<ResultSet, String> row, String name) {
        String sql =
                "SELECT * FROM information_schema.innodb_" + (isMariaDb ? "sys_" : "") + "tables WHERE " + condition;
        return ServerError.DENIED.recover(() -> session.query(sql, row, name), List::of);
    }
}

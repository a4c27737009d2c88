package org.incrementaljdbc.engine.mysql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.dialect.mysql.MySqlTypes;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Gives a table other columns. Views and grants find a table by its name, so they outlast this. */
record Reshape(Session session, Ddl ddl, Helpers helpers) {
    private static final LexicalRules RULES = LexicalRules.MYSQL;

    /** These would stay with the old table. So do the triggers of a change log, but its next refresh makes them again. */
    private static final String ATTACHMENTS = """
            SELECT CONCAT('the trigger ', trigger_name) FROM information_schema.triggers
            WHERE event_object_schema = ? AND event_object_table = ? AND trigger_name NOT LIKE '!_incremental!_%' ESCAPE '!'
            UNION ALL
            SELECT CONCAT('the foreign key ', constraint_name) FROM information_schema.referential_constraints
            WHERE (constraint_schema = ? AND table_name = ?) OR (unique_constraint_schema = ? AND referenced_table_name = ?)""";

    /** Fills a copy that has the table's indexes, comments and partitions and the staged columns, and swaps it in. */
    void replace(TableName staged) {
        TableName table = helpers.table();
        String[] thrice = Stream.generate(() -> Schema.parts(table))
                .limit(3)
                .flatMap(Stream::of)
                .toArray(String[]::new);
        session.first(ATTACHMENTS, row -> row.getString(1), thrice).ifPresent(attachment -> {
            throw Problem.WOULD_BE_LOST.with(attachment);
        });
        TableName successor = helpers.table("successor");
        String quoted = RULES.quote(successor);
        List<Column> wanted = ColumnReader.ofTable(session, RULES.quote(staged));
        ddl.create(quoted, "CREATE TABLE " + quoted + " LIKE " + RULES.quote(table));

        ColumnChanges changes = ColumnChanges.between(new Schema(session).columns(table), wanted, RULES);
        Map<String, String> comments = comments();
        List<Name> key = primaryKey().columns();
        List<String> actions = new ArrayList<>(drops(changes));
        String place = " FIRST";
        for (Column column : wanted) {
            actions.add((changes.added().contains(column) ? "ADD " : "MODIFY ")
                    + definition(column, comments, key)
                    + place);
            place = " AFTER " + RULES.quote(column.name());
        }
        ddl.alter(quoted, String.join(", ", actions), null);
        session.execute("INSERT INTO " + quoted + " SELECT * FROM " + RULES.quote(staged));
        new Mark(session, helpers).put(successor, ddl);
        ddl.swapIn(quoted);
    }

    /** One statement, which is all or nothing. A primary key of ours that cannot take the change goes first. */
    void apply(ColumnChanges changes) {
        if (!keyTakes(changes)) {
            primaryKey().drop();
        }
        Map<String, String> comments = comments();
        List<Name> key = primaryKey().columns();
        List<String> actions = new ArrayList<>(drops(changes));
        changes.retyped().forEach(column -> actions.add("MODIFY " + definition(column, comments, key)));
        changes.added().forEach(column -> actions.add("ADD " + definition(column, comments, key)));
        ddl.alter(RULES.quote(helpers.table()), String.join(", ", actions), null);
        List<Column> left = new Schema(session).columns(helpers.table());
        if (left.size() == key.size()
                && !changes.dropped().isEmpty()
                && primaryKey().isOurs()) {
            // The mark may have gone with its column, and only a new offer of the key puts it on a key column.
            primaryKey().drop();
            primaryKey()
                    .offer(key.stream()
                            .map(name -> left.get(RULES.indexOf(Column.names(left), name)))
                            .toList());
        }
    }

    private PrimaryKey primaryKey() {
        return new PrimaryKey(session, ddl, helpers.table());
    }

    private boolean keyTakes(ColumnChanges changes) {
        List<Name> key = primaryKey().columns();
        List<Name> gone = Column.names(Stream.concat(changes.dropped().stream(), changes.retyped().stream())
                .toList());
        List<Column> kept = Stream.concat(
                        new Schema(session)
                                .columns(helpers.table()).stream()
                                        .filter(column -> RULES.indexOf(gone, column.name()) < 0),
                        changes.retyped().stream())
                .filter(column -> RULES.indexOf(key, column.name()) >= 0)
                .toList();
        return kept.size() == key.size() && MySqlDialect.fitsPrimaryKey(kept);
    }

    private static List<String> drops(ColumnChanges changes) {
        return changes.dropped().stream()
                .map(column -> "DROP " + RULES.quote(column.name()))
                .toList();
    }

    private String definition(Column column, Map<String, String> comments, List<Name> primaryKey) {
        String comment = comments.getOrDefault(RULES.canonical(column.name()), "");
        return MySqlTypes.definition(column, RULES.indexOf(primaryKey, column.name()) < 0)
                + (comment.isEmpty() ? "" : " COMMENT " + RULES.literal(comment));
    }

    private Map<String, String> comments() {
        Map<String, String> comments = new HashMap<>();
        session.query(
                        "SELECT column_name, column_comment FROM information_schema.columns" + Schema.OF_TABLE,
                        row -> Map.entry(RULES.canonical(new Name(row.getString(1))), row.getString(2)),
                        Schema.parts(helpers.table()))
                .forEach(comment -> comments.put(comment.getKey(), comment.getValue()));
        return comments;
    }
}

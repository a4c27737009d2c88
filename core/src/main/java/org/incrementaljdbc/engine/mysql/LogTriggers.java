package org.incrementaljdbc.engine.mysql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.mysql.MySqlTypes;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * The SQL of one source's change log: for each kind of write, a trigger and a table of the written keys. They cannot share one,
 * since MariaDB fails a write under LOCK TABLES if two of the triggers write the same table.
 *
 * <p>Rows are numbered by UUID_SHORT, since under MariaDB's default AUTO_INCREMENT takes a table lock that would make the
 * source's writers queue. A row that is not {@code keyed} says only that something was written.
 */
record LogTriggers(Helpers helpers, Source source) {
    static final List<String> EVENTS = List.of("DELETE", "INSERT", "UPDATE");

    private static final LexicalRules RULES = LexicalRules.MYSQL;

    /** A key that was renamed or no longer fits is logged without its value, and a log that was dropped is passed over. */
    private static final String BODY = """
            BEGIN
              DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN
                DECLARE EXIT HANDLER FOR 1146 BEGIN END;
                INSERT INTO %s (id, keyed) VALUES (UUID_SHORT(), FALSE);
              END;
              %s
            END""";

    /** What the names of its tables and triggers start with. */
    TableName prefix() {
        return helpers.log(source.name());
    }

    TableName table(String event) {
        return prefix().sibling(new Name(
                prefix().name().text() + "_" + event.substring(0, 3).toLowerCase(Locale.ROOT)));
    }

    /** A query for these columns of every row in the log, and its {@code event}. */
    String rows(String columns) {
        return EVENTS.stream()
                .map(event -> "SELECT %s, '%s' AS event FROM %s".formatted(columns, event, RULES.quote(table(event))))
                .collect(joining("\nUNION ALL "));
    }

    /** The log's columns for the source's key. */
    List<Column> keys() {
        List<Column> key = source.identity().columns();
        return IntStream.range(0, key.size())
                .mapToObj(i -> key.get(i).named(new Name("key" + (i + 1))))
                .toList();
    }

    String createTable(String event) {
        return keys().stream()
                .map(key -> ", " + MySqlTypes.definition(key))
                .collect(joining(
                        "",
                        "CREATE TABLE " + RULES.quote(table(event))
                                + " (id BIGINT UNSIGNED PRIMARY KEY, keyed BOOLEAN NOT NULL",
                        ") ENGINE = InnoDB"));
    }

    /** A trigger lives in its source's database, where tables of the same name from several others may have some. */
    static String suffix(Helpers helpers, String database) {
        String own = Schema.of(helpers.table());
        return own.equals(database) ? "" : "_" + Helpers.digest(own).substring(0, 6);
    }

    TableName trigger(String event) {
        return source.name().sibling(new Name(table(event).name().text() + suffix(helpers, Schema.of(source.name()))));
    }

    /** To be run in the source's database. MariaDB dumps this very text, which must restore under any name. */
    String createTrigger(String event, Name definer) {
        return "CREATE DEFINER = %s TRIGGER %s AFTER %s ON %s FOR EACH ROW %s: %s"
                .formatted(
                        Accounts.quote(definer),
                        RULES.quote(trigger(event).name()),
                        event,
                        RULES.quote(source.name().name()),
                        label(event),
                        body(event));
    }

    /** Starts the trigger's body and stands for all of it, which the catalog does not give back letter for letter. */
    String label(String event) {
        return "_" + Helpers.digest(createTable(event) + body(event)).substring(0, 12);
    }

    private String body(String event) {
        String table = inTrigger(table(event));
        String moved = source.identity().columns().stream()
                .map(column -> "OLD.%1$s <=> NEW.%1$s".formatted(RULES.quote(column.name())))
                .collect(joining(" AND ", "\n  IF NOT (", ") THEN " + note(table, "OLD") + " END IF;"));
        String notes = note(table, event.equals("DELETE") ? "OLD" : "NEW")
                + (event.equals("UPDATE") && !keys().isEmpty() ? moved : "");
        return BODY.formatted(table, notes);
    }

    private String note(String table, String row) {
        return source.identity().columns().stream()
                .map(column -> ", " + row + "." + RULES.quote(column.name()))
                .collect(joining("", "INSERT INTO " + table + " VALUES (UUID_SHORT(), " + !keys().isEmpty(), ");"));
    }

    /** Without its database where that is the source's, so that a copy restored under another name writes its own log. */
    private String inTrigger(TableName table) {
        return Schema.of(table).equals(Schema.of(source.name())) ? RULES.quote(table.name()) : RULES.quote(table);
    }
}

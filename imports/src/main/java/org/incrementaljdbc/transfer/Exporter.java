package org.incrementaljdbc.transfer;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Reads a table for an imported table in another database. It writes nothing, and needs no right but SELECT. */
public interface Exporter {
    /** The session settings under which values are spelled as their {@link ValueKind} says. */
    Map<String, String> settings();

    /** Its identity includes the database's, since the source's URL may lead to another one tomorrow. */
    Optional<Relation> relation(TableName table);

    /** A query's columns. */
    List<Column> describe(String select);

    /** One for each column. A type that no other engine has is text, unless both ends are the same engine. */
    List<Field> fields(Relation relation, boolean sameEngine);

    /**
     * Hands over each row as it arrives, never holding more than a few.
     *
     * @param from a FROM clause, with any WHERE
     */
    void read(List<Field> fields, String from, Consumer<@Nullable String[]> rows);

    /** A value that {@link #read} gave, as its {@link ValueKind} spells it. One that has no such spelling is refused. */
    default String spelled(Field field, String value) {
        return value;
    }

    /** Stops a {@link #read} that no {@code Statement} runs. It is called from another thread. */
    default void interrupt() {}
}

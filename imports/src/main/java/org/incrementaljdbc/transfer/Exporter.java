package org.incrementaljdbc.transfer;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Reads a table for a mirror in another database. It writes nothing, and needs no right but SELECT. */
public interface Exporter {
    /** The session settings under which values are spelled as their {@link ValueKind} says. */
    Map<String, String> settings();

    /** Its identity includes the database's, since the source's URL may lead to another one tomorrow. */
    Optional<Relation> relation(TableName table);

    /** One for each column. A type that no other engine has is refused, unless the mirror's engine is the same. */
    List<Field> fields(Relation relation, boolean sameEngine);

    /**
     * Hands over each row as it arrives, never holding more than a few.
     *
     * @param from a FROM clause, with any WHERE
     */
    void read(List<Field> fields, String from, Consumer<@Nullable String[]> rows);

    /** Stops a {@link #read} that no {@code Statement} runs. It is called from another thread. */
    default void interrupt() {}
}

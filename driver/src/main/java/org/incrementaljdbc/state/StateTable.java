package org.incrementaljdbc.state;

import java.util.function.Consumer;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** The one-row table that holds a {@link State}. It has the table's owner, so no other role can edit the stored SQL. */
public record StateTable(Session session, Dialect dialect, TableName name) {
    private static final int FORMAT = 1;

    public void create(Consumer<Step> run) {
        String row = "SELECT %d AS format, %2$s AS definition, %2$s AS facts".formatted(FORMAT, dialect.toText("''"));
        dialect.createTable("keep the state", name, row).forEach(run);
    }

    public State read() {
        return session.first("SELECT * FROM " + dialect.quote(name), row -> {
                    if (row.getInt("format") > FORMAT) {
                        throw Problem.NEWER_FORMAT.with(row.getInt("format"));
                    }
                    if (row.getString("definition").isEmpty()) {
                        throw Problem.STATE_LOST.with(name);
                    }
                    return Facts.read(row.getString("definition"), row.getString("facts"));
                })
                .orElseThrow(() -> Problem.STATE_LOST.with(name));
    }

    public void write(State state) {
        session.execute(
                "UPDATE " + dialect.quote(name) + " SET definition = ?, facts = ?",
                state.definition(),
                Facts.write(state));
    }
}

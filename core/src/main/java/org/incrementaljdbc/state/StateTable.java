package org.incrementaljdbc.state;

import java.util.Optional;
import java.util.function.Consumer;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** The table whose one row holds a {@link State}. An engine may add rows of format 0, to note edits. It has the table's owner, so no other role can edit the stored SQL. */
public record StateTable(Session session, Dialect dialect, TableName name, Optional<StateKeeper> keeper) {
    private static final int FORMAT = 2;

    /** Call it before anything else is made, and {@link #create} afterwards. The engine decides which makes the table. */
    public void reserve() {
        keeper.ifPresent(own -> own.reserve(name, emptyRow()));
    }

    public void create(Consumer<Step> run) {
        if (keeper.isEmpty()) {
            dialect.createTable("keep the state", name, emptyRow()).forEach(run);
        }
    }

    private String emptyRow() {
        return "SELECT %d AS format, %2$s AS definition, %2$s AS facts".formatted(FORMAT, dialect.toText("''"));
    }

    public State read() {
        return read(keeper.flatMap(own -> own.known(FORMAT)).orElseGet(this::stored));
    }

    /** The state in a text that was read otherwise, unless it has another format than the one that this driver writes. */
    public Optional<State> current(StateKeeper.Text text) {
        return Optional.of(text).filter(any -> text.format() == FORMAT).map(this::read);
    }

    @SuppressWarnings("UnusedException") // The cause says no more than that a fact is malformed.
    public State read(StateKeeper.Text text) {
        if (text.definition().isEmpty()) {
            throw Problem.STATE_LOST.with(name);
        }
        try {
            State state = StateProperties.read(text.definition(), text.facts());
            return text.format() == 1 ? FormatOne.upgrade(state, dialect.rules()) : state;
        } catch (IllegalArgumentException e) {
            throw Problem.STATE_DAMAGED.with(name);
        }
    }

    public StateKeeper.Text stored() {
        return session.first("SELECT * FROM " + dialect.quote(name) + " WHERE format <> 0", row -> {
                    if (row.getInt("format") > FORMAT) {
                        throw Problem.NEWER_FORMAT.with(row.getInt("format"));
                    }
                    return StateKeeper.Text.of(row);
                })
                .orElseThrow(() -> Problem.STATE_LOST.with(name));
    }

    /** A state as {@link #write} stores it. */
    public static StateKeeper.Text text(State state) {
        return new StateKeeper.Text(FORMAT, state.definition(), StateProperties.write(state));
    }

    public void write(State state) {
        if (keeper.isPresent()) {
            keeper.get().save(text(state));
            return;
        }
        session.execute(
                "UPDATE " + dialect.quote(name) + " SET format = " + FORMAT
                        + ", definition = ?, facts = ? WHERE format <> 0",
                state.definition(),
                StateProperties.write(state));
    }
}

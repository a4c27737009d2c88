package org.incrementaljdbc.pipeline;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.state.Freshness;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.Options;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * An incremental table, as its state shows it.
 *
 * @param name that of the state table if nothing tells the table's own
 * @param exists false if only the state is left
 * @param contents null if the state cannot be read
 * @param trouble why not
 * @param shown what it shows to a login that may read only the table
 */
public record Member(
        TableName name,
        boolean exists,
        @Nullable Contents contents,
        @Nullable RuntimeException trouble,
        @Nullable Freshness shown) {
    /** A state, and the definition in it: as written, and with any dbt template expanded. */
    public record Contents(StateKeeper.Text text, State state, Definition definition, Model model) {}

    public Optional<State> state() {
        return Optional.ofNullable(contents).map(Contents::state);
    }

    public Optional<Options> options() {
        return Optional.ofNullable(contents)
                .map(known -> known.model().definition().options());
    }

    public Optional<Duration> targetLag() {
        return freshness().flatMap(Freshness::targetLag);
    }

    public Optional<Freshness> freshness() {
        return contents == null
                ? Optional.ofNullable(shown)
                : Optional.of(Freshness.of(
                        contents.state(), contents.model().definition().options()));
    }

    /** Refuses with the trouble, if there is any. */
    public Contents require() {
        if (contents == null) {
            throw requireNonNull(trouble);
        }
        return contents;
    }
}

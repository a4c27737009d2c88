package org.incrementaljdbc.state;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.syntax.CommandParser;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition and how far it has been brought. No plan is stored.
 *
 * @param defaults choices that hold for this table where its definition makes none
 * @param settings those of the session that created it
 * @param built null until the first build
 * @param positions by the source's schema and name
 */
public record State(
        String definition,
        Map<Option, String> defaults,
        Map<String, String> settings,
        @Nullable Built built,
        Map<String, Position> positions,
        History history) {
    private static final String HALF_CHANGED = "half changed";

    /**
     * What the rows were computed under.
     *
     * @param logic a digest of {@code TablePlan.logic}
     * @param columnsRead the columns that the SELECT needs, by the name under which their table's position is stored
     * @param storage with {@code rows}, shows whether the table was truncated behind our back
     * @param inherited whether it has kept rows that no mirror accounts for, as after {@code adopt}
     * @param olderRows whether it has rows that an earlier SELECT gave, as after ALTER … AS
     */
    public record Built(
            String logic,
            Layout layout,
            Map<String, List<Name>> columnsRead,
            String storage,
            long rows,
            boolean inherited,
            boolean olderRows,
            Timings timings) {
        public Built with(Layout changed) {
            return new Built(logic, changed, columnsRead, storage, rows, inherited, olderRows, timings);
        }

        public Built with(Timings changed) {
            return new Built(logic, layout, columnsRead, storage, rows, inherited, olderRows, changed);
        }
    }

    public State(
            String definition, Map<String, String> settings, @Nullable Built built, Map<String, Position> positions) {
        this(definition, Map.of(), settings, built, positions, History.NONE);
    }

    public State with(History history) {
        return new State(definition, defaults, settings, built, positions, history);
    }

    /** When the rows were last made to match the sources. Empty if they never were, or an older driver did it. */
    public Optional<Instant> freshAsOf() {
        return Optional.ofNullable(built == null ? null : history.success());
    }

    public Definition definition(LexicalRules rules) {
        return CommandParser.definition(definition, rules).withDefaults(defaults);
    }

    public State defined(Definition changed) {
        return new State(changed.text(), changed.defaults(), settings, built, positions, history);
    }

    public State withDefaults(Map<Option, String> defaults) {
        return new State(definition, defaults, settings, built, positions, history);
    }

    public State at(Map<String, Position> positions) {
        return new State(definition, defaults, settings, built, positions, history);
    }

    public State grownBy(long rows) {
        Built old = requireNonNull(built);
        return built(new Built(
                old.logic,
                old.layout,
                old.columnsRead,
                old.storage,
                old.rows + rows,
                old.inherited,
                old.olderRows,
                old.timings));
    }

    public State built(Built built) {
        return new State(definition, defaults, settings, built, positions, history);
    }

    /** What is stored while DDL that commits is under way. No plan matches it, so a rebuild makes everything anew. */
    public State halfChanged() {
        return built == null
                ? this
                : built(new Built(
                        HALF_CHANGED,
                        Layout.UNKNOWN,
                        built.columnsRead,
                        built.storage,
                        built.rows,
                        built.inherited,
                        built.olderRows,
                        built.timings));
    }

    public void requireWhole() {
        if (built != null && built.logic.equals(HALF_CHANGED)) {
            throw Problem.HALF_CHANGED.with();
        }
    }
}

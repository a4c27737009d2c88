package org.incrementaljdbc.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.incrementaljdbc.engine.Transaction.Others;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Option;
import org.junit.jupiter.api.Test;

class PositionTest {
    private final Position at10 = seen(Position.start("tracker"), "10", true);

    @Test
    void withNobodyElseTheBoundFollowsTheWatermark() {
        assertThat(at10.bound()).isEqualTo("10");
        assertThat(seen(at10, "20", true).bound()).isEqualTo("20");
    }

    @Test
    void aRunThatSeesNoStampKeepsTheWatermark() {
        assertThat(seen(at10, null, true).high()).isEqualTo("10");
    }

    @Test
    void anOpenTransactionHoldsTheBoundUntilARunAfterItsEnd() {
        Position held = seen(seen(at10, "20", true, "a"), "30", true, "a");

        assertThat(held.bound()).isEqualTo("10");
        assertThat(seen(held, "40", true).bound()).isEqualTo("40");
    }

    @Test
    void overlappingTransactionsDoNotHoldItForEver() {
        Position position = seen(seen(seen(at10, "20", true, "a"), "30", true, "a", "b"), "40", true, "b", "c");

        assertThat(position.bound()).isEqualTo("20");
    }

    @Test
    void aTransactionOpenAtTheFirstBuildLeavesNoBound() {
        assertThat(seen(Position.start("tracker"), "10", true, "a").bound()).isNull();
    }

    @Test
    void onABusyServerTheBoundLagsOneRun() {
        Position position = seen(at10, "20", false);

        assertThat(position.bound()).isEqualTo("10");
        assertThat(seen(position, "30", false).bound()).isEqualTo("20");
    }

    @Test
    void aPreparedTransactionInheritsTheOldestHold() {
        assertThat(seen(seen(at10, "20", true, "a"), "30", true, Others.UNKNOWN).bound())
                .isEqualTo("10");
    }

    @Test
    void stateReadsBackAsWritten() {
        Position held = seen(
                seen(Position.start("tracker"), "2024-01-01 00:00:00+02", true, "3/1"), "b = c", true, "3/1", "4/2");
        State state = new State(
                        "CREATE …",
                        Map.of("search_path", "\"a b\\\", ü\n"),
                        new State.Built(
                                "l",
                                new Layout(
                                        List.of(new Layout.Table(
                                                "m", List.of("a int", "b text"), List.of("INDEX (a)"), "q")),
                                        List.of("UNIQUE (a)")),
                                Map.of("s.orders", Name.list("a", "b")),
                                "",
                                7,
                                true,
                                true,
                                new Timings(900, 40, 20, 12_000, 1, 16)),
                        Map.of("s.#t=x", held, "s.u", at10))
                .withDefaults(Map.of(Option.DELETES, "keep"));

        assertThat(StateProperties.read(state.definition(), StateProperties.write(state)))
                .isEqualTo(state);
    }

    private static Position seen(Position before, String high, boolean settled, String... open) {
        return before.after(high, high, new Others("1", Set.of(open), settled), "storage");
    }
}

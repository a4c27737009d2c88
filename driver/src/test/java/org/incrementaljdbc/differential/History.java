package org.incrementaljdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.incrementaljdbc.testing.Await;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineFixture;
import org.incrementaljdbc.testing.Refreshed;
import org.incrementaljdbc.testing.Rows;

/** One random query, and a few rounds of random changes, each followed by a refresh and a look at the oracle. */
final class History {
    /** Usually long enough for one refresh. If it is not, the round only tests less. */
    private static final Duration SOON = Duration.ofMillis(150);

    private final Dice dice;
    private final EngineFixture engine;
    private final Tally tally;
    private final Client writer;
    private final Script script;
    private final Scenario scenario;
    private final Query query;
    private final Clock clock = new Clock();
    private Runnable betweenSteps = () -> {};
    private String clauses;
    private Oracle oracle;
    private Optional<Query> downstream = Optional.empty();

    History(long seed, Workshop workshop, Tally tally) {
        this.dice = new Dice(seed);
        this.engine = workshop.engine();
        this.tally = tally;
        this.writer = workshop.writer();
        this.script = new Script(writer, workshop.refresher(real -> betweenSteps.run()));
        this.scenario = Scenario.generate(dice.fork(), engine);
        this.query = scenario.query();
    }

    List<Script.Step> steps() {
        return script.steps();
    }

    void run(int rounds) {
        for (Source source : scenario.sources()) {
            script.prepare(source.create(source.name()));
            source.insert(dice, clock, dice.chance(8) ? 0 : 8).ifPresent(script::write);
        }
        if (!prepare(query)) {
            return;
        }
        create();
        oracle.check("t");
        downstream = scenario.downstream().filter(this::prepare);
        downstream.ifPresent(d -> script.report(definition("d", scenario.with(""), d)));
        for (int round = 1; round <= rounds; round++) {
            clock.advance(dice);
            if (scenario.readsTheClock() && !engine.isSlow() && dice.chance(35)) {
                letTimePass();
            } else {
                round();
            }
            oracle.check("t");
            if (round == rounds || dice.chance(70)) {
                refreshDownstream();
                downstream.ifPresent(d -> new Oracle(script, d, List.of()).check("d"));
            }
        }
    }

    /** Makes its views, and says whether the database itself takes the query. */
    private boolean prepare(Query candidate) {
        Optional<String> rejection = Optional.empty();
        for (String view : candidate.viewDefinitions(name -> name)) {
            rejection = rejection.or(() -> script.attempt(view));
        }
        rejection =
                rejection.or(() -> writer.tryToRun(candidate.sql(name -> name)).map(SQLException::getMessage));
        rejection.ifPresent(tally.rejections::add);
        return rejection.isEmpty();
    }

    /** A query that is refused a watermark or a change log goes on with no options. */
    private void create() {
        Optional<String> refusal = attemptCreate(scenario.strategy());
        if (scenario.strategy() == Strategy.DERIVED && refusal.orElse("").contains("unique_key")) {
            refusal = attemptCreate(Strategy.MERGE_ON_A_STATED_KEY);
        }
        if (refusal.isEmpty()) {
            List<Source> keeping = scenario.tracked().stream()
                    .filter(source -> source.tracker() == Tracker.WATERMARK_KEEP)
                    .toList();
            oracle = new Oracle(script, query, keeping);
            return;
        }
        if (!refusal.get().contains("recomputed in part")) {
            script.report(definition("t", clauses, query));
            throw new AssertionError("CREATE failed only the first time: " + refusal.get());
        }
        tally.refusals.add(refusal.get());
        clauses = scenario.with("");
        script.report(definition("t", clauses, query));
        oracle = new Oracle(script, query, List.of());
    }

    private Optional<String> attemptCreate(Strategy strategy) {
        clauses = scenario.with(strategy.options(query.select())) + scenario.listing();
        return script.attempt(definition("t", clauses, query));
    }

    private void round() {
        boolean inTransaction = dice.chance(35) && engine.has(Capability.TRANSACTIONS);
        boolean disturbed = dice.chance(25) && !engine.isSlow();
        boolean ownWrites = inTransaction && !disturbed && dice.chance(50);
        if (!ownWrites) {
            change(script::write, dice, dice.between(1, 4), true);
        }
        if (dice.chance(12)) {
            new Maintenance(dice, script, scenario, oracle, clauses).run();
        }
        if (inTransaction) {
            script.begin();
        }
        if (ownWrites) {
            change(script::run, dice, dice.between(1, 4), true);
        }
        if (disturbed) {
            refreshAmidWrites();
        } else {
            refreshAlone();
        }
        boolean rolledBack = inTransaction && !ownWrites && dice.chance(15);
        if (rolledBack) {
            script.rollback();
        } else if (inTransaction) {
            script.commit();
        }
        if (disturbed || rolledBack) {
            refreshAlone();
        }
    }

    /** Rows get a time that is about to enter or leave a window. Once it has, the table must follow with no write. */
    private void letTimePass() {
        LocalDateTime due = now().plus(SOON);
        for (Source source : scenario.sources()) {
            source.setTime(dice, clock, Clock.literal(due.minusDays(dice.between(0, 1))))
                    .ifPresent(script::write);
        }
        refreshAlone();
        refreshDownstream();
        script.remark("wait until " + due);
        Await.until("the database's clock has passed " + due, () -> now().isAfter(due));
        refreshAlone();
    }

    private LocalDateTime now() {
        return LocalDateTime.parse(
                writer.value("SELECT CAST(now() AS timestamp)").replace(' ', 'T'));
    }

    private void refreshAmidWrites() {
        Dice own = dice.fork();
        AtomicInteger step = new AtomicInteger();
        int before = script.rows("t").size();
        betweenSteps = () -> {
            step.incrementAndGet();
            if (own.chance(25)) {
                script.remark("another connection, before step " + step + " of the next refresh");
                // Nobody can say whether a refresh saw a row that was deleted while it ran, so no oracle could keep it.
                change(script::write, own, 1, !oracle.keepsRows());
            }
        };
        tally.disturbed++;
        List<Long> counts = refresh().counts();
        assertThat(counts.get(0) - counts.get(2))
                .as("rows inserted less deleted")
                .isEqualTo(script.rows("t").size() - before);
    }

    /** The counts of an undisturbed refresh are exactly the difference that it made. */
    private void refreshAlone() {
        List<String> before = script.rows("t");
        List<Long> counts = refresh().counts();
        List<String> after = script.rows("t");
        assertThat(List.of(counts.get(0) + counts.get(1), counts.get(2) + counts.get(1)))
                .as("rows written and rows replaced, going from %s to %s", before, after)
                .isEqualTo(List.of(Rows.surplus(after, before), Rows.surplus(before, after)));
    }

    private Refreshed refresh() {
        try {
            Refreshed report = script.report("REFRESH INCREMENTAL TABLE t");
            tally.count(report);
            return report;
        } finally {
            betweenSteps = () -> {};
        }
    }

    private void refreshDownstream() {
        if (downstream.isPresent()) {
            String statement =
                    dice.pick("INCREMENTAL TABLE d", "INCREMENTAL TABLE d WITH UPSTREAM", "ALL INCREMENTAL TABLES");
            script.require("REFRESH " + statement);
        }
    }

    private void change(Consumer<String> connection, Dice chance, int changes, boolean mayDelete) {
        for (int i = 0; i < changes; i++) {
            chance.pick(scenario.sources()).change(chance, clock, mayDelete).ifPresent(connection);
        }
    }

    private static String definition(String table, String clauses, Query select) {
        return "CREATE INCREMENTAL TABLE " + table + " " + clauses + "AS " + select.sql(name -> name);
    }
}

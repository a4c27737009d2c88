package org.incrementaljdbc.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.incrementaljdbc.faults.Ledger.Table;
import org.incrementaljdbc.testing.Await;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.PostgresqlFixture;
import org.incrementaljdbc.testing.Sandbox;
import org.incrementaljdbc.testing.Server;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;

/** Random faults while others write, read and refresh. {@code -Dfaults.count} and {@code -Dfaults.seed} make a longer run. */
@OnlyOn({"postgresql", "duckdb"})
@Tag("slow")
class StormTest extends EngineTestBase {
    private static final int COUNT = Integer.getInteger("faults.count", 25);
    private static final int FAULTS_PER_ROUND = 25;
    private static final int LONGEST_REFRESH = 50;
    private static final List<Fault> QUICK =
            List.of(Fault.ERROR, Fault.LOST_CONNECTION, Fault.LOST_REPLY, Fault.CANCEL);

    private final SplittableRandom random = new SplittableRandom(Long.getLong("faults.seed", 0));
    private final AtomicInteger pairs = new AtomicInteger(10);
    private final Map<String, LongAdder> tally = new ConcurrentHashMap<>();
    private List<Table> tables;

    /** The server that is crashed is the test's own. */
    @Override
    protected Sandbox createSandbox() {
        return isPostgres() ? Server.postgres().sandbox() : engine.createSandbox();
    }

    @EngineTest
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void noRowIsLostOrRepeatedAndNoReaderSeesHalfARefresh() {
        tables = Ledger.tables(engine);
        Ledger.createSources(db, engine);
        tables.forEach(table -> db.run(table.definition(engine)));

        for (int struck = 0; struck < COUNT; struck += FAULTS_PER_ROUND) {
            try (Storm storm = new Storm(sandbox.url(), tables, random, pairs, tally)) {
                round().forEach(fault -> strike(fault, storm));
            }
            try (Client checker = sandbox.connect()) {
                Ledger.assertExactAfterRefresh(checker, tables);
            }
        }

        System.out.println(engine.name() + ": " + new TreeMap<>(tally));
        assertThat(tally).containsKeys("reads", "writes", "racing refreshes");
    }

    /** Each of the slow faults comes once. An embedded database is not open to another JVM. */
    private List<Fault> round() {
        List<Fault> faults = new ArrayList<>(isPostgres() ? List.of(Fault.values()) : List.of(Fault.TIMEOUT));
        while (faults.size() < FAULTS_PER_ROUND) {
            faults.add(random.nextInt(faults.size() + 1), QUICK.get(random.nextInt(QUICK.size())));
        }
        return faults;
    }

    private void strike(Fault fault, Storm storm) {
        if (fault == Fault.SERVER_CRASH) {
            storm.expectCrash();
        }
        String started = fault == Fault.SERVER_CRASH ? statisticsStarted().orElseThrow() : "";
        String sql = tables.get(random.nextInt(tables.size())).refresh() + (random.nextInt(10) == 0 ? " FULL" : "");
        int step = LONGEST_REFRESH;
        do {
            step = random.nextInt(Math.max(1, step));
        } while (!Victim.run(sandbox.url(), sql, fault, step).struck());
        if (fault == Fault.SERVER_CRASH) {
            Await.until(
                    "the server is back",
                    () -> !statisticsStarted().orElse(started).equals(started));
        }
        tally.computeIfAbsent(fault.name(), any -> new LongAdder()).increment();
    }

    /** A crash resets the statistics. Empty while the server is down. */
    private Optional<String> statisticsStarted() {
        try (Connection connection = DriverManager.getConnection(sandbox.url());
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT stats_reset FROM pg_stat_bgwriter")) {
            return row.next() ? Optional.of(row.getString(1)) : Optional.empty();
        } catch (SQLException e) {
            assertThat(Storm.isOutage(e)).as("%s", e).isTrue();
            return Optional.empty();
        }
    }

    private boolean isPostgres() {
        return engine instanceof PostgresqlFixture;
    }
}

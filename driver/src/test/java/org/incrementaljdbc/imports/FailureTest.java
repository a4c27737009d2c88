package org.incrementaljdbc.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.incrementaljdbc.progress.ProgressSource;
import org.incrementaljdbc.testing.Await;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;

/** A source that is down, dies or falls silent. */
class FailureTest extends ImportTestBase {
    private static final String SECRET = "s3cr3t";
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE s";
    private static final int HALF_WAY = 400_000;

    private Client importThrough(Relay relay) {
        table("id int PRIMARY KEY, v int, ts timestamp", "0, 0, :day1");
        Client client = connect(Map.of(URL, relay.url()));
        client.run("IMPORT SOURCE s WITH LUD[ts] WITH TRACKDELETES");
        source.run(
                "DELETE FROM s",
                "INSERT INTO s SELECT n, n, :day20 FROM " + there.engine().numbers(20_000));
        return client;
    }

    @EngineTest(cases = "fromPostgresql")
    void aSourceThatIsDownOrDiesLeavesTheTableAndItsPosition() throws IOException {
        try (Relay relay = new Relay(there.url())) {
            Client client = importThrough(relay);
            // While connecting, among the rows, and among the keys that follow them.
            for (int bytes : List.of(0, HALF_WAY, 800_000)) {
                relay.dieAfter(bytes);
                assertRefused(client, REFRESH, "source shop");
            }
            relay.dieAfter(HALF_WAY);
            assertRefused(client, "IMPORT SOURCE s AS fresh", "source shop");
            assertRefused(client, "IMPORT VERSIONED SOURCE s", "source shop");
            assertRefused(client, "REFRESH INCREMENTAL TABLE s FULL", "source shop");
            assertRefused(client, "VERIFY INCREMENTAL TABLE s", "source shop");

            relay.dieAfter(Long.MAX_VALUE);
            client.refresh("s").isIncremental().wrote(20_000, 0, 1);
        }
    }

    @EngineTest(cases = "fromPostgresql")
    void theTimeoutAndCancelStopAnImportFromASilentSource() throws IOException, SQLException {
        try (Relay relay = new Relay(there.url());
                Statement statement = importThrough(relay).connection().createStatement()) {
            Map<String, List<String>> before = contents();
            relay.fallSilentAfter(HALF_WAY);

            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute(REFRESH))
                    .isInstanceOf(SQLException.class)
                    .hasMessageMatching("(?is).*(timeout|cancel|interrupt).*");
            statement.setQueryTimeout(0);
            statement.getConnection().unwrap(ProgressSource.class).onProgress(progress -> {
                if (progress.done() > 0) {
                    cancel(statement);
                }
            });
            assertThatThrownBy(() -> statement.execute(REFRESH)).hasMessageContaining("cancel");

            assertThat(contents()).isEqualTo(before);
            Await.untilThreadsEnd("incremental-import");
        }
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @EngineTest(cases = "fromPostgresql")
    void aTimeoutEndsTheQueryAtTheSourceToo() throws SQLException {
        source.run("CREATE VIEW slow AS SELECT 1 AS id FROM pg_sleep(100)");
        try (Statement statement = db.connection().createStatement()) {
            statement.setQueryTimeout(2);
            assertThatThrownBy(() -> statement.execute("IMPORT VERSIONED SOURCE slow"))
                    .isInstanceOf(SQLException.class);
        }

        source.run("SET lock_timeout = '20s'", "DROP VIEW slow");
        assertThat(here.tables()).isEmpty();
    }

    @EngineTest(cases = "fromPostgresql")
    void noSecretReachesStateLogsOrErrors() {
        table("id int PRIMARY KEY, v int", "1, 1");
        String url = there.url();
        String password = "incremental.source.shop.password";
        StringWriter seen = new StringWriter();
        withAllLogsIn(seen, () -> {
            connect(Map.of(URL, url + "&password=" + SECRET, password, SECRET)).run("IMPORT SOURCE s");
            for (String bad : List.of(
                    url.replace("//", "//ann:" + SECRET + "@"),
                    url.replace("//", "//ann:" + SECRET + "/x@"),
                    url.replace("/postgres?", "/a/b/c?") + "&password=" + SECRET,
                    url.substring("jdbc:".length()) + "&password=" + SECRET,
                    "jdbc:unheard-of:" + SECRET,
                    "jdbc:duckdb:;threads=" + SECRET)) {
                connect(Map.of(URL, bad, password, SECRET))
                        .fails(REFRESH, "source shop")
                        .printStackTrace(new PrintWriter(seen));
            }
        });
        db.refuses("IMPORT SOURCE s FROM 'jdbc:postgresql:db?password=" + SECRET + "'", "never carries a URL")
                .printStackTrace(new PrintWriter(seen));

        assertThat(seen + " " + here.contents()).contains("COPY").doesNotContain(SECRET);
    }

    private static void withAllLogsIn(StringWriter seen, Runnable work) {
        Logger root = Logger.getLogger("");
        Logger ours = Logger.getLogger("org.incrementaljdbc");
        Level before = root.getLevel();
        Level oursBefore = ours.getLevel();
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord line) {
                seen.append(new SimpleFormatter().format(line));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        root.addHandler(handler);
        root.setLevel(Level.FINE);
        ours.setLevel(Level.FINE);
        try {
            work.run();
        } finally {
            root.setLevel(before);
            ours.setLevel(oursBefore);
            root.removeHandler(handler);
        }
    }
}

package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Properties;
import org.incrementaljdbc.lag.LagWatch;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.incrementaljdbc.testing.Server;

/** Servers that pass for one that they are not. */
@OnlyOn("postgresql")
class OtherServerTest extends EngineTestBase {
    /** The clone's row has a lower transaction id than the horizon in the state, which replication brings from the original. */
    @EngineTest
    void aPromotedCloneDoesNotTrustTheOriginalsTransactionIds() {
        Server first = Server.postgres();
        try (Sandbox original = first.sandbox()) {
            Client there = original.connect();
            there.run(
                    "CREATE TABLE s (id int PRIMARY KEY, n int)",
                    "INSERT INTO s VALUES (1, 1)",
                    definition("WITH (tracking = 'compare')", "SELECT id, n FROM s"));
            String state = there.value("SELECT relname FROM pg_class WHERE relname ~ '^_incr.*_state$'");
            try (Sandbox clone = first.replica().sandbox()) {
                Client here = clone.connect();
                here.run("SELECT pg_promote()", "UPDATE s SET n = 2");
                there.run(transactions(100), "REFRESH INCREMENTAL TABLE t");
                here.run(
                        "UPDATE " + state + " SET facts = $facts$" + there.value("SELECT facts FROM " + state)
                                + "$facts$",
                        transactions(200));

                here.refresh("t");

                here.assertRows("SELECT n FROM t", "2");
            }
        }
    }

    /** Redshift reports PostgreSQL 8, and has no savepoints. */
    @EngineTest
    void queriesOnAServerOfAnUnsupportedVersionAreNotWatched() throws SQLException {
        Connection real = sandbox.connectRaw().connection();
        DatabaseMetaData old = answering(DatabaseMetaData.class, real.getMetaData(), "getDatabaseMajorVersion", 8);

        assertThat(isWatched(real)).isTrue();
        assertThat(isWatched(answering(Connection.class, real, "getMetaData", old)))
                .isFalse();
    }

    private static boolean isWatched(Connection connection) throws SQLException {
        return LagWatch.of(connection, new Properties(), cancellation -> new Session(connection, cancellation))
                .isPresent();
    }

    private static <T> T answering(Class<T> type, T real, String name, Object answer) {
        return type.cast(Proxy.newProxyInstance(
                OtherServerTest.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> method.getName().equals(name) ? answer : method.invoke(real, arguments)));
    }

    private static String transactions(int count) {
        return "DO $$ BEGIN FOR i IN 1.." + count + " LOOP PERFORM txid_current(); COMMIT; END LOOP; END $$";
    }
}

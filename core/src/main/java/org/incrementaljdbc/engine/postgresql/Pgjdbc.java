package org.incrementaljdbc.engine.postgresql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.session.DriverApi;
import org.incrementaljdbc.session.Session;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What pgjdbc tells beyond JDBC. Under any other driver, each answer is the cautious one. */
public final class Pgjdbc {
    public static final String CONNECTION = "org.postgresql.PGConnection";

    /** A text that is sent only once should take no room on the server. */
    private static final int USES_BEFORE_PREPARING = 2;

    private static final Logger LOG = LoggerFactory.getLogger(Pgjdbc.class);

    private Pgjdbc() {}

    static boolean isCockroach(Connection connection) {
        return ask(connection, CONNECTION, "getParameterStatuses")
                .filter(statuses -> ((Map<?, ?>) statuses).containsKey("crdb_version"))
                .isPresent();
    }

    /** A BEGIN sent as SQL leaves auto-commit on, but pgjdbc knows of it without asking. */
    static boolean isOutsideTransaction(Connection connection) throws SQLException {
        return connection.getAutoCommit()
                && ask(connection, "org.postgresql.core.BaseConnection", "getTransactionState")
                        .filter(state -> state.toString().equals("IDLE"))
                        .isPresent();
    }

    /** Under {@code prepareThreshold=-1}, pgjdbc describes a text before it runs any of it, and mixes up its statements' columns. */
    static boolean takesSeveralStatements(Connection connection) {
        return prepareThreshold(connection) >= 0;
    }

    /** Where the connection prepares statements at all, ours need not wait for their fifth use. A pooled connection may never see that. */
    static void prepareSooner(Session session) {
        if (session.ask(Pgjdbc::prepareThreshold) > USES_BEFORE_PREPARING) {
            session.prepareWith(statement -> {
                try {
                    DriverApi pgjdbc = DriverApi.of(statement, "org.postgresql.PGStatement");
                    pgjdbc.call(pgjdbc.method("setPrepareThreshold", int.class), USES_BEFORE_PREPARING);
                } catch (SQLException | RuntimeException wrapped) {
                    LOG.debug("the statement does not unwrap", wrapped);
                }
            });
        }
    }

    private static int prepareThreshold(Connection connection) {
        return (int) ask(connection, CONNECTION, "getPrepareThreshold").orElse(-1);
    }

    private static Optional<Object> ask(Connection connection, String type, String getter) {
        try {
            DriverApi pgjdbc = DriverApi.of(connection, type);
            return Optional.of(pgjdbc.get(pgjdbc.method(getter)).target());
        } catch (SQLException anotherDriver) {
            return Optional.empty();
        }
    }
}

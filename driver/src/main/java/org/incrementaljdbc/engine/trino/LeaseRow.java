package org.incrementaljdbc.engine.trino;

import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a state row has on Trino alone, as they were at one moment. Times are the server's, in milliseconds.
 *
 * @param holder the run that has the lease, or had it and never finished
 * @param turn counts the times that the lease was taken
 * @param journal where the tables stood before the holder's writes
 * @param location where the table's files are, which a new table of the same name does not share
 * @param isNew whether no run has finished yet
 * @param clockOffset what to add to this process's steady clock to get the server's
 */
record LeaseRow(
        @Nullable String holder,
        String login,
        long turn,
        long expires,
        long leaseMillis,
        Journal journal,
        String location,
        boolean isNew,
        long clockOffset) {
    static final String NOW = "CAST(to_unixtime(current_timestamp) * 1000 AS bigint)";

    static Optional<LeaseRow> read(Session session, TableName state) {
        String sql = "SELECT holder, login, turn, expires, lease_seconds, journal, location, facts = '', %s FROM %s"
                .formatted(NOW, RULES.quote(state));
        // The server reads its clock as the query starts.
        long asked = steadyMillis();
        return session.first(
                sql,
                row -> new LeaseRow(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        TimeUnit.SECONDS.toMillis(Math.max(1, row.getLong(5))),
                        Journal.parse(row.getString(6)),
                        row.getString(7),
                        row.getBoolean(8),
                        row.getLong(9) - asked));
    }

    long now() {
        return steadyMillis() + clockOffset;
    }

    private static long steadyMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}

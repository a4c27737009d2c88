package org.incrementaljdbc.engine.lakehouse;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A state row, with the columns that it has on these engines alone, at one moment. Times are the server's, in milliseconds.
 *
 * @param holder the run that has the lease, or had it and never finished
 * @param turn counts the times that the lease was taken
 * @param journal where the tables stood before the holder's writes
 * @param identity the table's, which a new table of the same name does not share
 * @param clockOffset what to add to this process's steady clock to get the server's
 */
record LeaseRow(
        int format,
        StateKeeper.Text state,
        @Nullable String holder,
        String login,
        long turn,
        long expires,
        long leaseMillis,
        Journal journal,
        String identity,
        long clockOffset) {

    static Optional<LeaseRow> read(LakehouseContext lake, TableName state) {
        String sql =
                "SELECT *, %s AS server_time FROM %s".formatted(lake.format().now(), lake.quote(state));
        // The server reads its clock as the query starts.
        long asked = steadyMillis();
        return lake.session()
                .first(
                        sql,
                        row -> new LeaseRow(
                                row.getInt("format"),
                                StateKeeper.Text.of(row),
                                row.getString("holder"),
                                row.getString("login"),
                                row.getLong("turn"),
                                row.getLong("expires"),
                                TimeUnit.SECONDS.toMillis(Math.max(1, row.getLong("lease_seconds"))),
                                Journal.parse(row.getString("journal")),
                                row.getString("location"),
                                row.getLong("server_time") - asked));
    }

    /** Whether no run has finished yet. */
    boolean isNew() {
        return state.facts().isEmpty();
    }

    long now() {
        return steadyMillis() + clockOffset;
    }

    private static long steadyMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}

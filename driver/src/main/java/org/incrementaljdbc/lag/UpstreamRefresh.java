package org.incrementaljdbc.lag;

import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.pipeline.Graph;
import org.incrementaljdbc.pipeline.TableDirectory;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.statement.RefreshOnRead;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Refreshes a stale table for a read, upstream first. It stops at a table that another session holds: going on would make
 * old rows pass for fresh ones.
 *
 * @param asOf how old the table was found to be, if that is known
 * @param asked when the query came
 */
record UpstreamRefresh(
        TableName table, Duration lag, @Nullable Instant asOf, Instant asked, Clock clock) {
    /** Returns how old the table is afterwards, which is as old as its oldest upstream table. */
    Instant on(Session session) {
        Graph graph = new Graph(new TableDirectory(session, Engines.open(session)));
        List<TableName> order = graph.inOrder(graph.withUpstream(table));
        order.forEach(graph::requireNoCycle);
        Instant oldest = null;
        for (TableName upstream : order.subList(0, order.size() - 1)) {
            try {
                Instant stamp = new RefreshOnRead(session).refresh(upstream, this::followsExpiry, oldest);
                oldest = oldest == null || stamp.isBefore(oldest) ? stamp : oldest;
            } catch (Refusal e) {
                if (e.problem() != Problem.NOT_OWNER) {
                    throw e.during("upstream, in " + upstream);
                }
            } catch (DatabaseFailure e) {
                throw new DatabaseFailure(
                        new SQLException("upstream, in " + upstream + ": " + e.text(), e.sqlState(), e), e.sql());
            }
        }
        return new RefreshOnRead(session).refresh(table, this::isWithinLag, oldest);
    }

    private boolean isWithinLag(Instant stamp) {
        return Duration.between(stamp, asked).compareTo(lag) < 0 && !stamp.isAfter(clock.instant());
    }

    /** Whether an upstream table has been refreshed since this one went stale. */
    private boolean followsExpiry(Instant stamp) {
        return isWithinLag(stamp)
                && asOf != null
                && Duration.between(asOf, stamp).compareTo(lag) >= 0;
    }
}

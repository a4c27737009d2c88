package org.incrementaljdbc.engine;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Refreshes many tables in one round trip, where each had nothing to do last time and all that its refresh looked at is as it
 * was. Only the history in their states changes.
 */
public interface IdleTables {

    /**
     * One table's refresh.
     *
     * @param upstream the places in the list of earlier ones that must be idle too
     * @param freshness for {@link Tables#showFreshness}
     */
    record Renewal(
            TableName table,
            IdleProof proof,
            StateKeeper.Text before,
            StateKeeper.Text after,
            List<Integer> upstream,
            Supplier<String> freshness) {}

    /**
     * Call it in the refresh's transaction. Empty if a relation or a function depends on more than a proof can cover.
     *
     * @param logs the position up to which each was seen to be empty
     */
    Optional<IdleProof> prove(
            Helpers table,
            Name owner,
            List<TableName> relations,
            List<TableName> routines,
            Map<TableName, String> logs);

    /**
     * Stores the new state of each table whose proof holds, in a transaction of its own, and returns their places in the list. It
     * takes tables of one owner, waits for no one, and does nothing in the caller's transaction or if anything goes wrong.
     */
    Set<Integer> renew(Map<String, String> settings, List<Renewal> renewals);
}

package org.incrementaljdbc.engine.mysql;

import java.util.List;
import java.util.UUID;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.TableBusy;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** The lock on a state's row, which lasts as long as the transaction. */
record StateLock(Session session, Variables variables, TableName state) {
    private static final String YEARS_IN_SECONDS = "100000000";

    /** Returns the facts as last committed: a locking read sees past the transaction's snapshot. */
    List<String> take(boolean hasSnapshot) {
        // MariaDB would otherwise roll back the caller's whole transaction if the row is newer than that.
        boolean strict = hasSnapshot
                && !session.strings("SHOW VARIABLES WHERE variable_name = 'innodb_snapshot_isolation' AND value = 'ON'")
                        .isEmpty();
        String query = (strict ? "SET STATEMENT innodb_snapshot_isolation = OFF FOR " : "") + facts();
        if (session.queues()) {
            return variables.during(
                    "innodb_lock_wait_timeout", YEARS_IN_SECONDS, () -> session.strings(query + " FOR UPDATE"));
        }
        try {
            return session.strings(query + " FOR UPDATE NOWAIT");
        } catch (DatabaseFailure e) {
            throw ServerError.ROW_IS_LOCKED.is(e) ? new TableBusy() : e;
        }
    }

    List<String> factsInSnapshot() {
        return session.strings(facts());
    }

    /** Ends the facts with a comment that differs every time, by which an older snapshot knows that it has missed this run. */
    void noteRun() {
        session.execute(
                "UPDATE " + LexicalRules.MYSQL.quote(state)
                        + " SET facts = CONCAT(SUBSTRING_INDEX(facts, '\\n#', 1), '\\n#', ?)",
                UUID.randomUUID().toString());
    }

    private String facts() {
        return "SELECT facts FROM " + LexicalRules.MYSQL.quote(state);
    }
}

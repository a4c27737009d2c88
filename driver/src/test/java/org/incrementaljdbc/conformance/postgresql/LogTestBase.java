package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Refreshed;

/** Looks into the change logs of the sandbox's sources. */
abstract class LogTestBase extends EngineTestBase {
    static final String LOGGED = "WITH (tracking = 'change_log')";
    static final String SUMS = "SELECT kind, sum(amount) AS total FROM s GROUP BY kind";
    static final String WRITE = "UPDATE s SET amount = amount + 1";

    /** Each with its schema. */
    List<String> logs() {
        return db.rows("""
                SELECT c.oid::regclass FROM pg_proc f JOIN pg_class c ON relname = proname
                WHERE pronamespace = current_schema()::regnamespace""");
    }

    String log() {
        assertThat(logs()).hasSize(1);
        return logs().get(0);
    }

    /** The name of the log, and of its function. */
    String logName() {
        return log().replaceFirst(".*\\.", "");
    }

    void assertEntries(int count) {
        db.assertRows("SELECT count(_xid) FROM " + log(), Integer.toString(count));
    }

    boolean hasTriggers(String table) {
        return !db.rows("SELECT 1 FROM pg_trigger WHERE tgname !~ '_edited$' AND NOT tgisinternal AND tgrelid = '"
                        + table + "'::regclass")
                .isEmpty();
    }

    void assertReadsOnlyTheLog() {
        assertFromTheLog(refreshExactly());
        assertEntries(0);
    }

    static void assertFromTheLog(Refreshed report) {
        assertThat(String.valueOf(report.get("reason"))).doesNotContain("change log");
        assertThat(report.isIncremental().counts()).anyMatch(count -> count > 0);
    }
}

package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** The change log that a source gets with no option asking for one. */
@OnlyOn("postgresql")
class DefaultLogTest extends LogTestBase {
    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, amount int", "1, 1, 10", "2, 2, 20", "3, 2, 5");
    }

    static List<String> logging() {
        return List.of("", "WITH (watermark = id)");
    }

    @EngineTest(cases = "logging")
    void createNamesItAndTheFirstRefreshReadsIt(String options) {
        create(options, SUMS).because("triggers log the changes of \\S*s$");
        db.run("DELETE FROM s WHERE id = 1");

        assertEntries(1);
        assertReadsOnlyTheLog();
        db.run("DROP INCREMENTAL TABLE t");
        assertThat(hasTriggers("s")).isFalse();
        assertThat(logs()).isEmpty();
    }

    static List<String> notLogging() {
        return List.of(
                "tracking = 'compare'", "watermark = id, deletes = 'keep'", "watermark = id, tracking = 'watermark'");
    }

    @EngineTest(cases = "notLogging")
    void anOptionPreventsIt(String options) {
        create("WITH (" + options + ")", SUMS);
        refresh();

        assertThat(hasTriggers("s")).isFalse();
    }

    @EngineTest
    void thePropertyPreventsItForTheLifeOfTheTable() {
        db = sandbox.connect(Map.of("incremental.tracking", "compare"));
        create("", SUMS);
        db = sandbox.connect();
        refreshExactly();
        replace("", "SELECT id FROM s");

        assertThat(hasTriggers("s")).isFalse();
    }

    @EngineTest
    void aFailedCreateLeavesNoTrigger() {
        db.fails(definition("", "SELECT id, 1 / (amount - 5) AS x FROM s"), "division by zero");

        assertThat(hasTriggers("s")).isFalse();
        assertThat(logs()).isEmpty();
    }

    @EngineTest
    void aBusySourceIsComparedUntilItIsFree() {
        Client writer = sandbox.connectRaw();
        writer.begin();
        writer.run(WRITE);
        create("", SUMS).because("a later refresh");
        writer.commit();
        assertThat(hasTriggers("s")).isFalse();

        refreshExactly();
        db.run(WRITE);
        assertEntries(6);
        assertReadsOnlyTheLog();
    }

    @EngineTest
    void dropWaitsForNoReaderOfTheSourceAndTheLogTakesNoMoreWrites() {
        create("", SUMS);
        Client reader = sandbox.connectRaw();
        reader.begin();
        reader.run("TABLE s");
        db.run("DROP INCREMENTAL TABLE t", WRITE);
        reader.commit();
        assertEntries(0);

        create("WITH (tracking = 'compare')", SUMS);
        assertThat(hasTriggers("s")).isFalse();
    }

    @EngineTest
    void aRenamedSourceLosesItsOldTriggers() {
        db.run("CREATE VIEW v AS TABLE s");
        create("", "SELECT id, amount FROM v");
        db.run("ALTER TABLE s RENAME TO r", "DELETE FROM r WHERE id = 1");
        refreshExactly();
        db.run("DELETE FROM r WHERE id = 2");

        assertReadsOnlyTheLog();
    }
}

package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.incrementaljdbc.testing.Await;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

@OnlyOn("postgresql")
class TriggerLockTest extends LogTestBase {
    private static final String JOIN = "SELECT id FROM a JOIN b USING (id)";

    @BeforeEach
    void createSources() {
        table("a", "id int PRIMARY KEY", "1");
        table("b", "id int PRIMARY KEY", "1");
    }

    @EngineTest
    void aWriterOfTwoSourcesDoesNotDeadlockWithTheirTriggers() {
        Client writer = sandbox.connectRaw();
        writer.begin();
        writer.run("INSERT INTO b VALUES (2)");
        db.run("SET lock_timeout = '2min'");
        CompletableFuture<?> creation = CompletableFuture.runAsync(() -> create(LOGGED, JOIN));
        String waiting = "SELECT 1 FROM pg_locks WHERE relation = 'b'::regclass AND NOT granted";
        Await.until(
                "the triggers wait",
                () -> creation.isDone() || !writer.rows(waiting).isEmpty());
        assertThat(creation).isNotDone();
        writer.run("SELECT pg_sleep(1.2)", "INSERT INTO a VALUES (2)");
        writer.commit();
        creation.join();
        refreshExactly();
    }

    @EngineTest
    void aLockThatCannotBeHadIsNamed() {
        Client other = sandbox.connectRaw();
        db.run("SET lock_timeout = '100ms'");
        other.begin();
        other.run("INSERT INTO b VALUES (2)");
        assertRefused(definition(LOGGED, JOIN), "lock on \\S*b, which");
        other.commit();

        create(LOGGED, JOIN);
        other.begin();
        other.run("TABLE a");
        assertRefused("DROP INCREMENTAL TABLE t", "lock on \\S*a, which");
        db.assertRows("SHOW lock_timeout", "100ms");
    }

    @EngineTest
    void deferredChecksPutTheTriggersOffUntilTheNextRefresh() {
        db.run("ALTER TABLE a ADD FOREIGN KEY (id) REFERENCES b DEFERRABLE INITIALLY DEFERRED");
        db.begin();
        db.run("INSERT INTO a VALUES (2)", "INSERT INTO b VALUES (2)");
        create(LOGGED, JOIN);
        db.commit();
        db.run("DELETE FROM a");

        refreshExactly();
        assertThat(logs()).hasSize(2);
    }
}

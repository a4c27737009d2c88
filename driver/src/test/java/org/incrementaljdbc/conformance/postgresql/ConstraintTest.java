package org.incrementaljdbc.conformance.postgresql;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** Constraints that promise less than they seem to, or that act on other tables. */
@OnlyOn("postgresql")
class ConstraintTest extends EngineTestBase {
    @EngineTest
    void aDeferredKeyRepeatsInTheRefreshingTransaction() {
        table("s", "id int PRIMARY KEY DEFERRABLE INITIALLY DEFERRED, word text", "1, 'old'");
        create("", "SELECT id, word FROM s");
        refresh();
        refresh();

        db.begin();
        insert("s", "1, 'new'");
        refreshExactly();
        db.run("DELETE FROM s WHERE word = 'new'");
        db.commit();

        refreshExactly();
        refresh().isIncremental().wroteNothing();
    }

    static List<String> actions() {
        return List.of("CASCADE", "SET NULL", "NO ACTION");
    }

    @EngineTest(cases = "actions")
    void aRebuildLeavesTheRowsThatReferToTheTable(String action) {
        table("s", "id int PRIMARY KEY, word text", "1, 'a'", "2, 'b'");
        create("", "SELECT id FROM s");
        table("notes", "id int CONSTRAINT about REFERENCES t ON DELETE " + action, "1");
        db.run("COMMENT ON CONSTRAINT about ON notes IS 'kept'");
        String constraints =
                "SELECT pg_get_constraintdef(oid), obj_description(oid, 'pg_constraint') FROM pg_constraint WHERE conrelid = 'notes'::regclass";
        String before = db.value(constraints);

        replace("", "SELECT word, id FROM s");
        db.fails("CREATE OR REPLACE INCREMENTAL TABLE t AS SELECT id FROM s WHERE id > 1", "foreign key.*about");

        assertExact();
        db.assertRows("TABLE notes", "1");
        db.assertRows(constraints, before);
    }

    @EngineTest
    void aPartitionWhoseDetachmentWasInterruptedIsOut() {
        db.run(
                "CREATE TABLE s (id int PRIMARY KEY) PARTITION BY LIST (id)",
                "CREATE TABLE s1 PARTITION OF s FOR VALUES IN (1)",
                "CREATE TABLE s2 PARTITION OF s FOR VALUES IN (2)");
        insert("s", "1", "2");
        create("WITH (tracking = 'change_log')", "SELECT id FROM s");
        refresh();
        Client reader = sandbox.connect();
        Client detacher = sandbox.connect();

        reader.begin();
        reader.rows("TABLE s");
        detacher.run("SET lock_timeout = '200ms'");
        detacher.fails("ALTER TABLE s DETACH PARTITION s2 CONCURRENTLY", "lock timeout");
        reader.rollback();

        refreshExactly().wrote(0, 0, 1);
    }
}

package org.incrementaljdbc.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.BeforeEach;

/** One database is dumped, restored or dropped with no thought of incremental tables. */
@OnlyOn({"mariadb", "mysql"})
class MySqlRestoreTest extends EngineTestBase {
    private static final String KEEPING = "WITH (watermark = id, deletes = 'keep')";
    private static final String LOGGED = "WITH (tracking = 'change_log')";

    private Sandbox other;
    private Client there;

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int", "1, 7", "2, 7");
        other = engine.createSandbox();
        sandbox.onClose(other::close);
        there = other.connect();
    }

    @EngineTest
    void keptRowsGoOnUnderTheSameNameAndUnderAnother() {
        create(KEEPING, "SELECT kind, min(id) AS first, count(*) AS n FROM s GROUP BY kind");
        db.run("DELETE FROM s WHERE id = 1");
        insert("s", "3, 7");
        String dump = dump(sandbox);
        recreate(sandbox);

        restore(dump, sandbox);
        refresh();
        assertTable("7,1,3");

        restore(dump, other);
        there.assertRows("SELECT * FROM t", "7,1,2");
        there.refresh("t");
        there.assertRows("SELECT * FROM t", "7,1,3");

        there.run("DELETE FROM s WHERE id = 2", "INSERT INTO s VALUES (4, 7)");
        there.refresh("t").isIncremental().wrote(0, 1, 0);
        there.assertRows("SELECT * FROM t", "7,1,4");
        refresh().wroteNothing();
    }

    @EngineTest
    void aCopyThatIsAlteredAndCopiedAgainKeepsItsRows() {
        create(KEEPING, "SELECT kind, min(id) AS first FROM s GROUP BY kind");
        db.run("DELETE FROM s WHERE id = 1");
        restore(dump(sandbox), other);

        there.run("ALTER INCREMENTAL TABLE t AS SELECT kind, min(id) AS first FROM s WHERE id < 9 GROUP BY kind");
        Sandbox third = engine.createSandbox();
        sandbox.onClose(third::close);
        restore(dump(other), third);

        Client last = third.connect();
        last.run("INSERT INTO s VALUES (3, 7), (4, 8)");
        last.refresh("t");
        last.assertRows("SELECT * FROM t", "7,1", "8,4");
    }

    @EngineTest
    void aCopyAppendsOnlyWhatIsNew() {
        create("WITH (strategy = 'append', watermark = id)", "SELECT id, kind FROM s");
        db.run("DELETE FROM s WHERE id = 1");
        restore(dump(sandbox), other);

        there.run("INSERT INTO s VALUES (3, 8)");
        there.refresh("t").wrote(1, 0, 0);

        there.assertRows("SELECT * FROM t", "1,7", "2,7", "3,8");
    }

    @EngineTest
    void aCopyGoesOnReadingASourceThatIsNamedWithItsDatabase() {
        create(KEEPING, "SELECT kind, min(id) AS first FROM " + source() + " GROUP BY kind");
        db.run("DELETE FROM s WHERE id = 1");
        restore(dump(sandbox), other);

        insert("s", "3, 8");
        there.refresh("t");

        there.assertRows("SELECT * FROM t", "7,1", "8,3");
    }

    @EngineTest
    void aCopyRefusesToReadBothASourceAndItsOriginal() {
        create("", "SELECT a.id, b.kind FROM s a JOIN " + source() + " b ON a.id = b.id");
        restore(dump(sandbox), other);

        there.refuses("REFRESH INCREMENTAL TABLE t", "cannot read both");

        there.assertRows("SELECT * FROM t", "1,7", "2,7");
    }

    @EngineTest
    void aCopyUnderAnotherNameFollowsItsOwnSource() {
        create(LOGGED, "SELECT id, kind FROM s");

        restore(dump(sandbox), other);
        for (int id = 3; id < 5; id++) {
            there.run("INSERT INTO s VALUES (" + id + ", 8)");
            there.refresh("t").wrote(1, 0, 0);
        }

        refreshExactly().wroteNothing();
    }

    @EngineTest
    void theTablesDatabaseAloneRestoresWithItsKeptRows() {
        there.run(definition(KEEPING, "SELECT kind, min(id) AS first FROM " + source() + " GROUP BY kind"));
        db.run("DELETE FROM s WHERE id = 1");
        String dump = dump(other);
        recreate(other);

        restore(dump, other);
        insert("s", "3, 8");
        there.refresh("t");

        there.assertRows("SELECT * FROM t", "7,1", "8,3");
    }

    @EngineTest
    void aLoggedSourcesDatabaseAloneRestoresAndTakesWrites() {
        there.run(definition(LOGGED, "SELECT id, kind FROM " + source()));
        String dump = dump(sandbox);
        there.run("DROP DATABASE " + other.schema());
        recreate(sandbox);

        restore(dump, sandbox);

        assertTakesWrites();
    }

    @EngineTest
    void droppingTheTablesDatabaseFailsNoWriteAndTheTableCanBeMadeAgain() {
        String query = "SELECT id, kind FROM " + source();
        there.run(definition(LOGGED, query));

        there.run("DROP DATABASE " + other.schema());
        assertTakesWrites();

        there.run("CREATE DATABASE " + other.schema(), "USE " + other.schema(), definition(LOGGED, query));
        insert("s", "4, 8");
        there.refresh("t").isIncremental().wrote(1, 0, 0);
        there.run("DROP INCREMENTAL TABLE t");
        assertThat(db.rows("SHOW TRIGGERS")).isEmpty();
    }

    private void assertTakesWrites() {
        db.run("INSERT INTO s VALUES (3, 8)", "UPDATE s SET kind = 9 WHERE id = 2", "DELETE FROM s WHERE id = 1");
        db.assertRows("SELECT * FROM s", "2,9", "3,8");
    }

    private String source() {
        return sandbox.schema() + ".s";
    }

    private static void recreate(Sandbox database) {
        database.connectRaw().run("DROP DATABASE " + database.schema(), "CREATE DATABASE " + database.schema());
    }

    private static String dump(Sandbox from) {
        return new MySqlDump().write(from.connectRaw(), from.tables());
    }

    private static void restore(String dump, Sandbox into) {
        new MySqlDump().restore(into.connectRaw(), dump);
    }
}

package org.incrementaljdbc.conformance.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** A statement that writes would lock the rows that it reads. No refresh may lock a source's. */
@OnlyOn({"mariadb", "mysql"})
class LockingTest extends EngineTestBase {
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE t";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, ts timestamp", "1, 7, :day1", "2, 7, :day1", "3, 8, :day1");
        db.run(
                "SET innodb_lock_wait_timeout = 1",
                "CREATE VIEW tops AS SELECT max(id) AS top, sum(kind) AS total FROM s",
                "CREATE VIEW above AS SELECT id, total FROM s, tops t");
    }

    record Table(String clauses, String query) {}

    static List<Table> tables() {
        String groups = "SELECT kind, max(id) AS top FROM s GROUP BY kind";
        return List.of(
                new Table("WITH (watermark = ts, deletes = 'apply')", "SELECT id, kind FROM s WHERE kind < 9"),
                new Table("WITH (deletes = 'keep')", "SELECT id, kind FROM s WHERE kind < 9"),
                new Table("WITH (watermark = ts, source_key = (id, kind), deletes = 'apply')", groups),
                new Table("WITH (watermark = ts, deletes = 'keep', partition_by = kind)", "SELECT kind, id FROM s"),
                new Table("WITH (event_time = ts)", "SELECT ts, id FROM s"),
                new Table("", groups),
                new Table("", "SELECT * FROM above"),
                new Table("", "SELECT id, top FROM s JOIN tops ON TRUE ORDER BY id LIMIT 9"),
                new Table("", "WITH tops (other) AS (SELECT kind FROM s) SELECT * FROM tops"),
                new Table("", "SELECT count(*) AS n, max(id) AS top, sum(kind) AS total FROM s"),
                new Table("", "SELECT id, kind, top FROM s, (SELECT max(kind) AS top FROM s) AS m"),
                new Table("", "SELECT DISTINCT kind FROM s WHERE id = 2 AND id < (SELECT sum(kind) FROM s)"),
                new Table("", "SELECT kind FROM s ORDER BY id LIMIT 3"));
    }

    /** With every row of the source locked, any locking read would time out. */
    @EngineTest(cases = "tables")
    void nothingWaitsForAWriter(Table table) {
        Client writer = sandbox.connectRaw();
        holdEveryRow(writer);
        create(table.clauses(), table.query());
        for (int isolation : List.of(
                Connection.TRANSACTION_NONE,
                Connection.TRANSACTION_READ_COMMITTED,
                Connection.TRANSACTION_REPEATABLE_READ)) {
            writer.run(
                    "UPDATE s SET kind = 9 - kind % 2 - 1, ts = :day2 WHERE id = 1",
                    "UPDATE s SET kind = kind + 1, ts = :day2 WHERE id = 2");
            writer.commit();
            holdEveryRow(writer);
            if (isolation != Connection.TRANSACTION_NONE) {
                db.begin(isolation);
            }
            refreshExactly();
            db.run(REFRESH + " FULL", "COMMIT");
            assertExact();
            db.run("COMMIT");
        }
    }

    private static void holdEveryRow(Client writer) {
        writer.begin();
        writer.rows("SELECT * FROM s FOR UPDATE");
    }

    @EngineTest
    void everyTypeArrivesWholeUnderRepeatableRead() {
        table(
                "typed",
                "id int PRIMARY KEY, f float, d double, b bit(9), bytes varbinary(9), e enum('2', '1'), flags set('a', 'b'), j json,"
                        + " y year, at time(6), z timestamp with time zone, big bigint unsigned, latin varchar(9) CHARACTER SET latin1, p point, empty_text text");
        create("", "SELECT * FROM typed");
        insert(
                "typed",
                "1, 1.2345678, 1e-300 / 3, b'100000001', x'00ff27', '1', 'a,b', '{\"a\": [1, \"é\"]}', 2024, '-1:02:03.000004',"
                        + " :day1, 18446744073709551615, 'å''\\\\', point(1, 2), ''");
        db.run("INSERT INTO typed (id) VALUES (2)");
        db.begin(Connection.TRANSACTION_REPEATABLE_READ);
        refresh().wrote(2, 0, 0);
        db.commit();
        refreshExactly().wroteNothing();
        assertThat(db.row("VERIFY INCREMENTAL TABLE t")).containsEntry("missing_rows", "0");
    }

    @EngineTest
    void tooManyRowsForRepeatableReadAreRefused() {
        create("", "SELECT id FROM s");
        db.run("INSERT INTO s SELECT n + 3, 0, NULL FROM " + engine.numbers(100_001));
        db.begin(Connection.TRANSACTION_REPEATABLE_READ);
        db.refuses(REFRESH, "READ COMMITTED");
        db.rollback();
        assertTable("1", "2", "3");
    }

    @EngineTest
    void aSnapshotOlderThanTheLastRefreshIsRefused() {
        create("", "SELECT id, kind FROM s");
        db.begin(Connection.TRANSACTION_REPEATABLE_READ);
        db.rows("SELECT * FROM s");
        sandbox.connect().run("UPDATE s SET kind = 0", REFRESH);
        db.refuses(REFRESH, "older");
        db.commit();
        assertExact();
    }
}

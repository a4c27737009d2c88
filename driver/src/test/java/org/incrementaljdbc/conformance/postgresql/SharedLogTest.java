package org.incrementaljdbc.conformance.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** One log of row images, and the readers that share it. */
@OnlyOn("postgresql")
class SharedLogTest extends LogTestBase {
    private static final String NOTES = "SELECT id, note FROM s";

    @BeforeEach
    void createSource() {
        table("s", "id int PRIMARY KEY, kind int, amount int, note text", "1, 1, 10", "2, 2, 20", "3, 2, 5");
    }

    @EngineTest
    void entriesStayUntilTheSlowestReaderHasThem() {
        create("", SUMS);
        db.run(
                "DELETE FROM s WHERE id = 1",
                "CREATE INCREMENTAL TABLE u AS " + NOTES,
                "UPDATE s SET note = 'x', amount = 0");

        assertFromTheLog(refreshExactly());
        assertEntries(4);
        assertFromTheLog(db.refresh("u"));
        db.assertHolds("u", NOTES);
        assertEntries(0);
    }

    @EngineTest
    void aReaderThatWasDroppedWithPlainSqlHoldsNothingBack() {
        create("", SUMS);
        db.run("CREATE INCREMENTAL TABLE u AS " + NOTES, "DROP TABLE u", WRITE);

        assertReadsOnlyTheLog();
    }

    @EngineTest
    void twoReadersPruneAtOnceWithoutWaitingOrFailing() {
        create("", SUMS);
        db.run(
                "CREATE INCREMENTAL TABLE u AS " + NOTES,
                WRITE,
                "REFRESH INCREMENTAL TABLE u",
                "UPDATE s SET note = 'x'");
        Client other = sandbox.connect();
        other.run("SET lock_timeout = '5s'");
        db.begin();
        refreshExactly();
        assertFromTheLog(other.refresh("u"));
        db.commit();

        db.run(WRITE, "REFRESH INCREMENTAL TABLE u", "UPDATE s SET note = 'y'");
        other.begin(Connection.TRANSACTION_REPEATABLE_READ);
        other.run("SELECT 1");
        refreshExactly();
        assertFromTheLog(other.refresh("u"));
        other.commit();
        db.assertHolds("u", NOTES);
    }

    @EngineTest
    void aReaderThatOthersCouldNotSeeYetMissesNothingThatTheyPruned() {
        create("", SUMS);
        Client other = sandbox.connect();
        other.begin();
        other.run("CREATE INCREMENTAL TABLE u AS " + SUMS, "REFRESH INCREMENTAL TABLE u");
        db.run(WRITE);
        assertReadsOnlyTheLog();
        other.commit();

        db.refresh("u");
        db.assertHolds("u", SUMS);
    }

    static List<Integer> isolations() {
        return List.of(Connection.TRANSACTION_READ_COMMITTED, Connection.TRANSACTION_REPEATABLE_READ);
    }

    @EngineTest(cases = "isolations")
    void writesAroundARefreshInItsTransactionAreReadOnce(Integer isolation) {
        create("", SUMS);
        db.begin(isolation);
        db.run("UPDATE s SET amount = 1 WHERE id = 1");
        // A later transaction that ends first puts ours below the snapshot's upper bound.
        sandbox.connectRaw().run("SELECT pg_current_xact_id()");
        assertFromTheLog(refreshExactly());
        db.run("UPDATE s SET amount = 2 WHERE id = 2");
        assertFromTheLog(refreshExactly());
        refreshExactly().wroteNothing();
        db.run("DELETE FROM s WHERE id = 1");
        db.commit();

        assertReadsOnlyTheLog();
    }

    static List<String> writesOfOneRowTwice() {
        return List.of(
                "UPDATE s SET id = id + 10",
                "DELETE FROM s WHERE id = 1",
                "UPDATE s SET amount = 100 WHERE id = 2",
                "INSERT INTO s SELECT n, 1, n FROM generate_series(100, 400) AS n; " + WRITE);
    }

    @EngineTest(cases = "writesOfOneRowTwice")
    void theImagesAddUpToTheChange(String write) {
        db.run(
                "ALTER TABLE s ADD FOREIGN KEY (kind) REFERENCES s ON UPDATE CASCADE ON DELETE SET NULL",
                "UPDATE s SET kind = 1 WHERE id = 2",
                "CREATE FUNCTION cap() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN UPDATE s SET amount = 99 WHERE id = NEW.id; RETURN NULL; END'",
                "CREATE TRIGGER cap AFTER UPDATE ON s FOR EACH ROW WHEN (NEW.amount > 99) EXECUTE FUNCTION cap()",
                "CREATE TABLE before AS TABLE s");
        create("", "SELECT id, kind, amount FROM s");
        sandbox.connectRaw().run(write);

        db.assertRows("""
                SELECT id FROM (SELECT 1 AS sign, id, kind, amount FROM before UNION ALL SELECT -1, id, kind, amount FROM s
                  UNION ALL SELECT _sign, c1_23, c2_23, c3_23 FROM %1$s WHERE _sign <> 0
                  UNION ALL SELECT unnest(_signs), unnest(c1_23s), unnest(c2_23s), unnest(c3_23s) FROM %1$s) AS signed
                GROUP BY id, kind, amount HAVING sum(sign) <> 0""".formatted(log()));
        assertReadsOnlyTheLog();
    }

    @EngineTest
    void usersTypesAreExactAndNotTiedDown() {
        db.run("CREATE TYPE pair AS (at timestamptz, span interval, x float8)", "CREATE DOMAIN price AS numeric(6, 2)");
        table("odd", "id pair PRIMARY KEY, amount price, other pair");
        create("", "SELECT (id).at, (id).span, (id).x, amount, num_nulls(other) AS nulls FROM odd");
        sandbox.connectRaw()
                .run(
                        "SET TimeZone = 'Asia/Kolkata'; SET IntervalStyle = sql_standard; SET extra_float_digits = -3",
                        "INSERT INTO odd VALUES ((now(), '-1 day -2 hours', pi()), 1.5, (NULL, NULL, NULL))");

        assertReadsOnlyTheLog();
        db.assertRows("SELECT objsubid FROM pg_depend WHERE refclassid = 'pg_type'::regclass AND objid = '" + log()
                + "'::regclass");
        db.run("ALTER TABLE odd DROP id, DROP other, ALTER amount TYPE int", "DROP DOMAIN price CASCADE");
        db.run("INSERT INTO odd VALUES (1)", "DROP TABLE odd");
    }

    @EngineTest
    void aPartitionThatCameAndWentLeavesNoRow() {
        db.run(
                "CREATE TABLE whole (id int PRIMARY KEY) PARTITION BY LIST (id)",
                "CREATE TABLE one PARTITION OF whole FOR VALUES IN (1)");
        create("", "SELECT count(*) AS n FROM whole");
        db.run(
                "CREATE TABLE two PARTITION OF whole FOR VALUES IN (2)",
                "INSERT INTO whole VALUES (1), (2)",
                "DROP TABLE two");

        refreshExactly();
    }

    @EngineTest
    void aHugeStatementLeavesAGapInsteadOfItsRows() {
        table("many", "n int");
        create("", "SELECT count(*) AS n FROM many WHERE n = 1");
        db.run("INSERT INTO many SELECT generate_series(0, 1000000)");

        assertEntries(101);
        db.assertRows("SELECT count(*) FROM " + log() + " WHERE _sign = 0", "1");
        db.run("TRUNCATE many", "INSERT INTO many VALUES (1)");
        refreshExactly().because("change log");
    }

    @EngineTest
    void aLogThatNobodyReadsStopsGrowing() {
        db.run("ALTER TABLE s ALTER note SET STORAGE PLAIN", "INSERT INTO s SELECT generate_series(4, 100)");
        create("", NOTES);
        // Short enough not to be compressed.
        db.run("UPDATE s SET note = repeat('x', 1900)");
        for (int i = 0; i < 40; i++) {
            db.run("DO 'BEGIN FOR i IN 1..10 LOOP UPDATE s SET amount = i; END LOOP; END'", "VACUUM s");
        }
        List<String> entries = db.rows("SELECT count(_xid) FROM " + log());
        db.run("DELETE FROM s WHERE id = 1");

        assertThat(db.rows("SELECT count(_xid) FROM " + log())).isEqualTo(entries);
        refreshExactly().because("change log");
        db.run("DELETE FROM s WHERE id = 2");
        assertReadsOnlyTheLog();
    }

    @EngineTest
    void itsSizeCountsAmongTheHelpers() {
        create("", NOTES + " WHERE id = 1");
        db.run("INSERT INTO s SELECT generate_series(4, 20000)");

        assertThat(Long.parseLong(db.inOrder("SHOW INCREMENTAL TABLES").get(0).get("helper_bytes")))
                .isGreaterThan(150_000);
    }

    @EngineTest
    void aLogThatACrashEmptiedIsAGap() {
        create("", SUMS);
        db.run(WRITE, "DELETE FROM " + log());

        refreshExactly().because("change log");
        db.run(WRITE);
        assertReadsOnlyTheLog();
    }
}

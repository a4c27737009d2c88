package org.incrementaljdbc.conformance.mysql;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** SQL that these engines read in their own way. */
@OnlyOn({"mariadb", "mysql"})
class SqlTest extends EngineTestBase {
    @BeforeEach
    void createSource() {
        table(
                "s",
                "id int PRIMARY KEY, kind int, day int, word varchar(9), ts timestamp",
                "1, 7, 0, '1', :day1",
                "2, 7, 1, '01', :day1",
                "3, 8, 2, '3', :day1");
        db.run("CREATE VIEW pairs AS SELECT a.id, b.word FROM s a, s b WHERE b.id = a.day");
    }

    static List<String> incremental() {
        return List.of(
                "SELECT id FROM s WHERE day - 2 AND day || id - 2",
                "SELECT id, 0x41 AS letter, id DIV 2 AS half, \"it's\" AS said, 5--id AS more FROM s # why not",
                "SELECT id, kind / day AS ratio FROM s",
                "SELECT id, timestampdiff(day, :day1, ts) AS age, if(day > 0, date_format(ts, '%Y'), NULL) AS y, ts + INTERVAL 1 DAY AS due FROM s",
                "SELECT kind, sum(day) AS total FROM s GROUP BY kind HAVING total > 0",
                "SELECT kind, group_concat(word ORDER BY id SEPARATOR '/') AS words, bit_or(id) AS bits FROM s GROUP BY kind",
                "SELECT id, word FROM pairs",
                "SELECT id FROM s WHERE unix_timestamp(ts) < unix_timestamp()",
                "SELECT kind, count(*) AS n FROM s GROUP BY kind WITH ROLLUP",
                "SELECT id, 0, 1 FROM s UNION ALL SELECT 0, 0, id FROM s");
    }

    @EngineTest(cases = "incremental")
    void isIncremental(String query) {
        create("", query);
        change();
        refreshExactly().isIncremental();
    }

    static List<String> whole() {
        return List.of(
                "SELECT id FROM s WHERE ts < sysdate() AND connection_id() > 0",
                "SELECT id FROM s WHERE @id IS NULL",
                "SELECT id FROM s /*! WHERE kind = 7 */");
    }

    @EngineTest(cases = "whole")
    void isRecomputedWhole(String query) {
        create("", query);
        change();
        refreshExactly().isFull();
    }

    @EngineTest
    void aLooseColumnIsNoWayToSplitTheQuery() {
        db.run("SET sql_mode = ''");
        create("", "SELECT word, count(*) AS n FROM s GROUP BY kind");
        change();
        refresh().isFull().because("neither aggregated");
        db.assertRows("SELECT n FROM t", "1", "3");
    }

    @EngineTest
    void aNumberDoesNotFixATextKey() {
        table("codes", "code varchar(9) PRIMARY KEY", "'1'");
        create("", "SELECT code FROM codes WHERE code = 1");
        insert("codes", "'01'");
        refreshExactly().wrote(1, 0, 0);
    }

    @EngineTest
    void theSqlModeOfTheCreateHolds() {
        db.run("SET sql_mode = 'PIPES_AS_CONCAT'");
        create("", "SELECT id, word || kind AS joined FROM s");
        change();
        Client other = sandbox.connect();
        other.run("SET sql_mode = 'NO_ZERO_DATE', sql_safe_updates = 1");
        other.refresh("t");
        assertExact();
        other.assertRows("SELECT @@sql_mode, @@sql_safe_updates + 0", "NO_ZERO_DATE,1");
    }

    @EngineTest
    void modesThatChangeHowSqlIsReadAreRefused() {
        db.run("SET sql_mode = 'ANSI_QUOTES'");
        assertRefused(definition("", "SELECT \"id\" FROM s"), "ANSI_QUOTES");
        create("", "SELECT `id` FROM s").wrote(3, 0, 0);
        db.run("SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
        assertRefused("REFRESH INCREMENTAL TABLE t", "NO_BACKSLASH_ESCAPES");
    }

    @EngineTest
    void aFunctionIsTrustedOnlyIfItsBodyReadsNothing() {
        db.run(
                "CREATE FUNCTION twice(n int) RETURNS int DETERMINISTIC RETURN n * 2",
                "CREATE FUNCTION total() RETURNS int DETERMINISTIC RETURN (SELECT count(*) FROM s)");
        assertRefused(definition("WITH (watermark = ts, deletes = 'keep')", "SELECT id, total() AS n FROM s"), "total");
        create("WITH (watermark = id, deletes = 'keep', lookback = 0)", "SELECT id, twice(kind) AS n FROM s");
        db.run("DROP FUNCTION twice", "CREATE FUNCTION twice(n int) RETURNS int DETERMINISTIC RETURN n * 3");
        refreshExactly().wrote(0, 3, 0);
    }

    @EngineTest
    void theSourcesDefaultsAndNotNullStayWithTheSource() {
        db.run(
                "CREATE TABLE stamped (id int PRIMARY KEY, n int NOT NULL, at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP)");
        insert("stamped", "1, 1, :day1");
        create(
                "WITH (watermark = at, deletes = 'keep')",
                "SELECT id, n, at, count(*) OVER (PARTITION BY n) AS peers FROM stamped");
        insert("stamped", "2, 1, :day2");
        refreshExactly().isIncremental().wrote(1, 1, 0);
        db.run("ALTER TABLE stamped MODIFY n int", "UPDATE stamped SET n = NULL");
        refreshExactly();
    }

    @EngineTest
    void theOtherEnginesDriverServesToo() {
        String url = sandbox.url();
        Client other = sandbox.adopt(Client.of(
                url.startsWith("jdbc:mysql:")
                        ? url.replace("jdbc:mysql:", "jdbc:incremental:mariadb:")
                                .replace("&sslMode=DISABLED", "")
                        : url.replace("jdbc:mariadb:", "jdbc:incremental:mysql:")));
        String query = "SELECT kind, max(word) AS top FROM s GROUP BY kind";
        other.run(definition("WITH (watermark = ts, deletes = 'apply')", query));
        change();
        other.begin();
        other.refresh("t").isIncremental().wrote(0, 2, 0);
        other.commit();
        db.assertHolds("t", query);
        refresh().isIncremental().wroteNothing();
    }

    private void change() {
        db.run(
                "INSERT INTO s VALUES (4, 8, 3, '4', :day2)",
                "UPDATE s SET kind = 8, day = 0, word = '2', ts = :day2 WHERE id = 1");
    }
}

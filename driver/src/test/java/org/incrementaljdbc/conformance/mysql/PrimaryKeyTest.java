package org.incrementaljdbc.conformance.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.BeforeEach;

/** Clusters and ORMs want a primary key on every table. */
@OnlyOn({"mariadb", "mysql"})
class PrimaryKeyTest extends EngineTestBase {
    private static final String ROWS = "SELECT code, kind FROM s";
    private static final String FOLLOWING = "WITH (on_schema_change = 'sync_all_columns')";

    @BeforeEach
    void createSource() {
        table("s", "code varchar(9) PRIMARY KEY, kind int, n int NOT NULL", "'a', 7, 1", "'b', NULL, 2");
    }

    @EngineTest
    void aKeyThatIsNeverNullIsThePrimaryKey() {
        create("", "SELECT n, max(kind) AS top FROM s GROUP BY n");
        insert("s", "'c', 8, 2");

        refreshExactly().isIncremental();
        assertThat(primaryKey()).containsExactly("n");
        assertThat(keyless()).isEmpty();
    }

    @EngineTest
    void aKeyThatMayBeNullAddsNoColumnToTheTable() {
        create("", "SELECT kind, count(*) AS n FROM s GROUP BY kind");

        assertThat(keyless()).containsExactly("t");
        assertThat(db.inOrder("SHOW COLUMNS FROM t")).hasSize(2);
    }

    static List<String> definitions() {
        return List.of(
                "AS " + ROWS,
                "AS SELECT kind FROM s",
                "AS SELECT kind, sum(n) AS total FROM s GROUP BY kind",
                "WITH (tracking = 'change_log') AS SELECT a.kind, b.n FROM s a JOIN s b ON a.kind = b.kind");
    }

    @EngineTest(cases = "definitions")
    void aServerThatRequiresPrimaryKeysTakesEveryTable(String definition) {
        String query = definition.substring(definition.indexOf("SELECT"));
        requirePrimaryKeys();
        db.run("CREATE INCREMENTAL TABLE t " + definition);
        db.run("UPDATE s SET kind = 8 WHERE code = 'a'");
        db.refresh("t");
        db.assertHolds("t", query);

        db.begin(Connection.TRANSACTION_REPEATABLE_READ);
        insert("s", "'c', 8, 3");
        db.refresh("t");
        db.commit();
        db.assertHolds("t", query);
        assertThat(keyless()).isEmpty();

        replace("", "SELECT kind, n + 1 AS next FROM s");
        assertExact();
        replace("", "SELECT code FROM s");
        assertThat(primaryKey()).containsExactly("code");
        db.run("DROP INCREMENTAL TABLE t KEEP DATA");
        assertExact();
        assertThat(keyless()).isEmpty();
    }

    @EngineTest
    void aKeyThatComesToTakeNullStopsBeingPrimary() {
        create("", "SELECT DISTINCT n FROM s");
        assertThat(primaryKey()).containsExactly("n");
        db.run("ALTER TABLE s MODIFY n int NULL");
        insert("s", "'c', 8, NULL");

        refreshExactly();
        assertThat(primaryKey()).isEmpty();
        refreshExactly().wroteNothing();
    }

    @EngineTest
    void aWidenedKeyIsPrimaryForAsLongAsAnIndexHoldsIt() {
        create(FOLLOWING, ROWS);
        db.run("ALTER TABLE s MODIFY code varchar(40)");
        insert("s", "repeat('c', 40), 8, 3");
        refreshExactly();
        assertThat(primaryKey()).containsExactly("code");

        db.run("ALTER TABLE s MODIFY code varchar(760)");
        insert("s", "repeat('c', 760), 8, 4");
        refreshExactly();
        assertThat(primaryKey()).isEmpty();
    }

    @EngineTest
    void aFailedReplacementLeavesThePrimaryKey() {
        create("", ROWS);
        insert("s", "'c', 7, 3");
        String before = design();

        db.refuses(
                "CREATE OR REPLACE INCREMENTAL TABLE t WITH (adopt = true, unique_key = kind) AS " + ROWS,
                "more than once");

        assertThat(design()).isEqualTo(before);
        refreshExactly();
    }

    static List<String> adopted() {
        return List.of(
                "code varchar(9), kind int, PRIMARY KEY (code)",
                "code varchar(9) NOT NULL, kind int",
                "code varchar(9) NOT NULL, kind int DEFAULT NULL, UNIQUE (kind)",
                "code varchar(9) DEFAULT 'NOT NULL' COMMENT 'mine', kind int");
    }

    @EngineTest(cases = "adopted")
    void anAdoptedTableIsGivenBackAsItWas(String columns) {
        table("t", columns, "'z', 1");
        String before = design();

        create("WITH (adopt = true)", ROWS);
        db.run("DROP INCREMENTAL TABLE t KEEP DATA");

        assertThat(design()).isEqualTo(before);
    }

    @EngineTest
    void anAdoptedRowWithNoKeyIsKept() {
        table("t", "code varchar(9), kind int", "NULL, 1");

        create("WITH (adopt = true, watermark = n)", ROWS);

        assertTable("null,1", "a,7", "b,null");
    }

    @EngineTest
    void theCallerKeepsItsLastInsertId() {
        db.run("CREATE TABLE numbered (id int AUTO_INCREMENT PRIMARY KEY) AUTO_INCREMENT = 41");
        db.run("INSERT INTO numbered VALUES ()");

        create("", "SELECT kind, sum(n) AS total FROM s GROUP BY kind");
        insert("s", "'c', 8, 3");
        refreshExactly();

        db.assertRows("SELECT LAST_INSERT_ID()", "41");
    }

    /** MariaDB has the setting only for the whole server. */
    private void requirePrimaryKeys() {
        if (engine.name().equals("mysql")) {
            db.run("SET sql_require_primary_key = ON");
            return;
        }
        db.run("SET GLOBAL innodb_force_primary_key = ON");
        sandbox.onClose(() -> {
            try (Client root = Client.of(sandbox.url())) {
                root.run("SET GLOBAL innodb_force_primary_key = OFF");
            }
        });
    }

    private String design() {
        return db.value("SHOW CREATE TABLE t").replaceFirst("\n\\).*", "").replace("DEFAULT (NULL)", "DEFAULT NULL");
    }

    private List<String> primaryKey() {
        return db.rows("SELECT column_name FROM information_schema.statistics"
                + " WHERE table_schema = database() AND table_name = 't' AND index_name = 'PRIMARY'");
    }

    private List<String> keyless() {
        return db.rows("""
                SELECT table_name FROM information_schema.tables
                WHERE table_schema = database() AND table_type = 'BASE TABLE' AND table_name NOT IN (
                  SELECT table_name FROM information_schema.statistics WHERE table_schema = database() AND index_name = 'PRIMARY')""");
    }
}

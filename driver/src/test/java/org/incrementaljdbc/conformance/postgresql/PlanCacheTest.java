package org.incrementaljdbc.conformance.postgresql;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** A plan is remembered from a table's third refresh on. */
@OnlyOn("postgresql")
class PlanCacheTest extends EngineTestBase {
    private static final String QUERY =
            "SELECT id, mood::text AS mood, twice(n) AS n, abs(m) AS m, v.extra FROM s JOIN v USING (id)";

    static List<String> changes() {
        return List.of(
                "CREATE OR REPLACE VIEW v AS SELECT id, 2 AS extra FROM other",
                "CREATE OR REPLACE FUNCTION twice(n int) RETURNS int IMMUTABLE RETURN n * 3",
                "ALTER TYPE mood RENAME VALUE 'glad' TO 'happy'",
                "ALTER TABLE s RENAME n TO k; ALTER TABLE s RENAME m TO n; ALTER TABLE s RENAME k TO m",
                "ALTER TABLE s DROP CONSTRAINT s_pkey; INSERT INTO s SELECT * FROM s",
                "ALTER TABLE s RENAME TO old; CREATE TABLE s (LIKE old INCLUDING ALL); INSERT INTO s VALUES (2, 'glad', 0, 0)",
                "CREATE TABLE heir () INHERITS (other); INSERT INTO heir VALUES (1)",
                "TRUNCATE t");
    }

    @EngineTest(cases = "changes")
    void aChangeOfTheCatalogIsStillNoticed(String change) {
        settle();
        db.run(change);

        refreshExactly();
    }

    @EngineTest(cases = "changes")
    void soIsOneThatIsRolledBack(String change) {
        settle();
        db.begin();
        db.run(change);
        refreshThrice();
        db.rollback();

        refreshExactly();
    }

    @EngineTest
    void aNewColumnBehindAStarIsStillNoticed() {
        table("s", "id int PRIMARY KEY", "1");
        create("WITH (on_schema_change = 'append_new_columns')", "SELECT * FROM s");
        db.begin();
        for (String column : List.of("a", "b")) {
            refreshThrice();
            db.run("ALTER TABLE s ADD " + column + " int DEFAULT 7");
        }

        refreshExactly();
    }

    @EngineTest
    void aTruncateInTheTransactionThatMadeTheTableIsNoticed() {
        table("s", "id int PRIMARY KEY", "1");
        db.begin();
        create("", "SELECT id FROM s");
        refreshThrice();
        db.run("TRUNCATE t");
        db.commit();

        refreshExactly();
    }

    private void settle() {
        db.run("CREATE TYPE mood AS ENUM ('glad')", "CREATE FUNCTION twice(n int) RETURNS int IMMUTABLE RETURN n * 2");
        table("s", "id int PRIMARY KEY, mood mood, n int, m int", "1, 'glad', 1, -5", "2, 'glad', 2, -6");
        table("other", "id int PRIMARY KEY", "1", "2");
        db.run("CREATE VIEW v AS SELECT id, 1 AS extra FROM other");
        create("", QUERY);
        refreshThrice();
    }

    private void refreshThrice() {
        for (int i = 0; i < 3; i++) {
            refreshExactly();
        }
    }
}

package org.incrementaljdbc.conformance.postgresql;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.PostgresqlFixture;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.BeforeEach;

@OnlyOn("postgresql")
class PrimaryKeyTest extends EngineTestBase {
    private static final String KEY =
            "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 't'::regclass AND contype = 'p'";

    @Override
    protected Sandbox createSandbox() {
        return new PostgresqlFixture().createDatabase();
    }

    @BeforeEach
    void createSource() {
        table(
                "s",
                "id int PRIMARY KEY, kind int NOT NULL, note text, body json",
                "1, 1, 'a', '{}'",
                "2, 1, NULL, '[]'");
    }

    @EngineTest
    void aKeyWithNoNullsIsThePrimaryKey() {
        create("", "SELECT id, body FROM s");
        db.assertRows(KEY, "PRIMARY KEY (id)");
        replace("", "SELECT kind, count(*) AS n FROM s GROUP BY kind");
        db.assertRows(KEY, "PRIMARY KEY (kind)");
        replace("", "SELECT note, count(*) AS n FROM s GROUP BY note");
        db.assertRows(KEY);
    }

    @EngineTest
    void itGoesWhenTheKeyMayBeNull() {
        create("", "SELECT kind, count(*) AS n FROM s GROUP BY kind");
        db.run("ALTER TABLE s ALTER kind DROP NOT NULL", "INSERT INTO s (id) VALUES (3)");

        refreshExactly();

        db.assertRows(KEY);
    }

    @EngineTest
    void itGoesWhenAValueIsTooLongForIt() {
        db.run("DELETE FROM s WHERE note IS NULL", "ALTER TABLE s ALTER note SET NOT NULL");
        create("", "SELECT note, max(id) AS top FROM s GROUP BY note");
        db.assertRows(KEY, "PRIMARY KEY (note)");
        db.run("INSERT INTO s SELECT 3, 1, string_agg(md5(n::text), '') FROM generate_series(1, 500) AS n");

        refreshExactly();

        db.assertRows(KEY);
    }

    @EngineTest
    void anAdoptedTableKeepsItsOwn() {
        db.run("CREATE TABLE t (id int, kind int, PRIMARY KEY (kind, id))");
        create("WITH (adopt = true)", "SELECT id, kind FROM s");
        db.run("DROP INCREMENTAL TABLE t KEEP DATA");

        db.assertRows(KEY, "PRIMARY KEY (kind, id)");
    }

    @EngineTest
    void aPublishedTableWithJsonNeedsOne() {
        db.run("CREATE PUBLICATION everything FOR ALL TABLES");

        db.refuses(definition("", "SELECT note, body FROM s"), "publication", "body", "jsonb");

        create("", "SELECT id, body FROM s");
        db.run("UPDATE s SET body = '1'");
        refresh().wrote(0, 2, 0);
    }

    @EngineTest
    void aTableThatIsPublishedLaterSendsNothingThatCannotBeApplied() {
        create("", "SELECT note, body FROM s");
        db.run("CREATE PUBLICATION one FOR TABLE t", "UPDATE s SET body = '1'");

        db.refuses("REFRESH INCREMENTAL TABLE t", "publication", "body");

        db.assertRows("SELECT body::text FROM t", "{}", "[]");
    }
}

package org.incrementaljdbc.imports;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;

/** An imported table and its source come apart in ways that no LUD shows. */
class DriftTest extends ImportTestBase {
    private static final String COLUMNS = "id int PRIMARY KEY, v int, ts timestamp";

    @EngineTest(cases = "fromPostgresql")
    void anImportedTableEmptiedByDeleteIsFilledAgain() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day20");
        db.run("IMPORT SOURCE s WITH LUD[ts]", "REFRESH INCREMENTAL TABLE s", "DELETE FROM s");
        if (family(here).equals("postgresql")) {
            db.run("VACUUM s");
        }

        db.refresh("s").isFull().wrote(2, 0, 0);
        db.refresh("s").isIncremental().wroteNothing();
    }

    @EngineTest(cases = "fromPostgresql")
    void aColumnThatWasIgnoredAtFirstIsFilledInForOldRows() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day20");
        db.run("IMPORT SOURCE s WITH LUD[ts] WITH (on_schema_change = ignore)");
        source.run("ALTER TABLE s ADD COLUMN note int DEFAULT 7");
        db.refresh("s").wroteNothing();
        db.refresh("s").isIncremental();

        db.run("ALTER INCREMENTAL TABLE s SET (on_schema_change = append_new_columns)", "REFRESH INCREMENTAL TABLE s");

        db.assertRows("SELECT id, note FROM s", "1,7", "2,7");
    }

    @EngineTest(cases = "fromPostgresql")
    void aNewKeyThatOldRowsRepeatRebuildsUnlessRowsAreKept() {
        table(COLUMNS, "1, 1, :day1", "2, 1, :day20");
        db.run(
                "IMPORT VERSIONED SOURCE s",
                "IMPORT SOURCE s WITH LUD[ts] WITH TRACKDELETES AS tracked",
                "IMPORT SOURCE s AS kept");
        source.run("UPDATE s SET v = id", "ALTER TABLE s DROP CONSTRAINT s_pkey, ADD PRIMARY KEY (v)");

        assertRefused(db, "REFRESH INCREMENTAL TABLE kept", "key is now \\(v\\)", "unique_key", "FULL");
        db.run("ALTER INCREMENTAL TABLE kept SET (unique_key = id)", "REFRESH ALL INCREMENTAL TABLES");

        for (String table : List.of("s", "tracked", "kept")) {
            db.assertRows("SELECT id, v FROM " + table, "1,1", "2,2");
            db.refresh(table).wroteNothing();
        }
    }
}

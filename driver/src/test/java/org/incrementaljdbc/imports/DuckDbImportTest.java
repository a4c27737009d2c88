package org.incrementaljdbc.imports;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.OnlyOn;

@OnlyOn("duckdb")
class DuckDbImportTest extends ImportTestBase {

    /** Several threads write row groups by another path, which small tables never take. */
    @EngineTest(cases = "fromPostgresql")
    void severalRowGroupsArriveWhenBuiltMergedAndRebuilt() {
        table("id int, v int");
        db.run("SET threads = 2", "IMPORT VERSIONED SOURCE s AS merged", "IMPORT VERSIONED SOURCE s AS rebuilt");
        source.run("INSERT INTO s SELECT n, 1 FROM " + there.engine().numbers(130_000));

        db.run("IMPORT VERSIONED SOURCE s AS built", "REFRESH INCREMENTAL TABLE merged");
        source.run("ALTER TABLE s ADD COLUMN more int");
        db.run("REFRESH INCREMENTAL TABLE rebuilt FULL");

        for (String table : List.of("built", "merged", "rebuilt")) {
            db.assertRows("SELECT sum(v) FROM " + table, "130000");
        }
    }
}

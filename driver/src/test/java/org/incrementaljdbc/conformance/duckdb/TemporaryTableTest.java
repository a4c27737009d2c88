package org.incrementaljdbc.conformance.duckdb;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

@OnlyOn("duckdb")
class TemporaryTableTest extends EngineTestBase {
    @EngineTest
    void oneDoesNotShadowTheSourceOfAWholeRecompute() {
        table("s", "id int PRIMARY KEY", "1");
        create("", "SELECT * FROM s ORDER BY id LIMIT 5");
        insert("s", "2");

        db.run("CREATE TEMPORARY TABLE s AS SELECT 9 AS id, 'x' AS other");
        refresh();

        assertTable("1", "2");
    }
}

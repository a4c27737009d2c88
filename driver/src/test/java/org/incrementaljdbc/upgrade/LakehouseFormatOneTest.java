package org.incrementaljdbc.upgrade;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.Essential;
import org.incrementaljdbc.testing.OnlyOn;

/** Three tables of the first release, on the engines where each statement takes seconds. */
@Essential
@OnlyOn({"trino", "spark"})
class LakehouseFormatOneTest extends FormatOneTestBase {
    @EngineTest
    void everyTableGoesOnWithItsKeptRowsAndHistory() throws Exception {
        open("tables-lakehouse.sql");

        db.run("REFRESH ALL INCREMENTAL TABLES");

        db.assertRows("SELECT * FROM direct", "1,1", "2,20", "3,301", "4,4000");
        db.assertRows("SELECT * FROM summed", "1,2,302", "2,2,4020");
        db.assertRows("SELECT * FROM appended", "1,1", "2,20", "3,300", "3,301", "4,4000");

        db.run("UPDATE orders SET amount = 302, updated_at = :day40 WHERE id = 3");
        db.refresh("summed").isIncremental();
        db.assertRows("SELECT * FROM summed", "1,2,303", "2,2,4020");
    }
}

package org.incrementaljdbc.conformance;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;

/** Cutting a query into hidden stages changes neither its rows nor whether it runs. */
class StageTest extends EngineTestBase {
    @EngineTest
    void aSubqueryInTwoParenthesesStillGivesInAllItsRows() {
        table("s", "id int PRIMARY KEY", "1", "2");
        table("banned", "id int PRIMARY KEY", "1");
        create("", "SELECT id FROM s WHERE id NOT IN ((SELECT id FROM banned))");
        db.run("DELETE FROM banned");

        refreshExactly();
    }
}

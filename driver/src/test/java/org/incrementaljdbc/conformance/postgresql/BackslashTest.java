package org.incrementaljdbc.conformance.postgresql;

import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

@OnlyOn("postgresql")
class BackslashTest extends EngineTestBase {
    @EngineTest
    void aStatementOfOursInsideAStringStaysText() {
        db.run("SET standard_conforming_strings = off");

        db.assertRows("SELECT 'a\\'; REFRESH INCREMENTAL TABLE t; b'", "a'; REFRESH INCREMENTAL TABLE t; b");
    }

    @EngineTest
    void aStoredStringMeansTheSameInEverySession() {
        table("s", "id int PRIMARY KEY");
        create("", "SELECT id, 'a\\n' AS v FROM s");
        insert("s", "1");

        db.run("SET standard_conforming_strings = off");
        refresh();

        assertTable("1,a\\n");
    }
}

package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class DropTest extends EngineTestBase {
    private static final String QUERY = "SELECT kind, max(id) AS last_id FROM s GROUP BY kind";

    @BeforeEach
    void createTable() {
        table("s", "id int PRIMARY KEY, kind int, ts timestamp", "1, 7, :day1", "2, 7, :day50");
        create("WITH (watermark = ts, source_key = id)", QUERY);
    }

    @EngineTest
    void ifExistsPassesOverAMissingSchema() {
        assertThat(db.tryToRun("DROP INCREMENTAL TABLE IF EXISTS nowhere.t")).isEmpty();
        db.refuses("DROP INCREMENTAL TABLE nowhere.t", "nowhere");
    }

    @EngineTest
    @Essential
    void removesTheTableAndItsHelpers() {
        db.run("DROP INCREMENTAL TABLE t");

        assertThat(sandbox.tables()).containsExactly("s");
        assertRefused("REFRESH INCREMENTAL TABLE t", "exist|no such");
    }

    @EngineTest
    void keepDataLeavesAnOrdinaryTable() {
        db.run("DROP INCREMENTAL TABLE t KEEP DATA");

        assertThat(sandbox.tables()).containsExactly("s", "t");
        assertTable("7,2");
        assertRefused("REFRESH INCREMENTAL TABLE t", "ordinary|not an incremental");
    }

    @EngineTest
    void aMissingTableNeedsIfExists() {
        assertRefused("DROP INCREMENTAL TABLE absent", "absent");

        db.run("DROP INCREMENTAL TABLE IF EXISTS absent", "DROP INCREMENTAL TABLE IF EXISTS t");

        assertThat(sandbox.tables()).containsExactly("s");
    }

    @EngineTest
    void neverDropsAnOrdinaryTable() {
        assertRefused("DROP INCREMENTAL TABLE s", "ordinary|not an incremental");

        db.tryToRun("DROP INCREMENTAL TABLE IF EXISTS s");
        db.assertRows("SELECT id FROM s", "1", "2");
    }

    @EngineTest
    void leavesATableWithASimilarNameAlone() {
        List<String> similar = List.of("t_1", "t_s", "t_state", "t2");
        similar.forEach(name -> db.run("CREATE INCREMENTAL TABLE " + name + " WITH (watermark = ts) AS " + QUERY));

        db.run("DROP INCREMENTAL TABLE t");

        insert("s", "3, 7, :day51");
        similar.forEach(name -> db.refresh(name).isIncremental().wrote(0, 1, 0));
    }

    @EngineTest
    void worksWhenTheSourceIsGone() {
        db.run("DROP TABLE s", "DROP INCREMENTAL TABLE t");

        assertThat(sandbox.tables()).isEmpty();
    }

    @EngineTest
    void theNameStartsAfresh() {
        db.run("DROP INCREMENTAL TABLE t", "DELETE FROM s", "INSERT INTO s VALUES (3, 8, :day2)");

        create("WITH (watermark = ts)", QUERY);
        insert("s", "4, 7, :day3");

        refreshExactly().wrote(1, 0, 0);
    }
}

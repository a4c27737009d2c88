package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.Essential;
import org.junit.jupiter.api.BeforeEach;

class ExplainTest extends EngineTestBase {
    private static final String QUERY = "SELECT buyer, max(cents) AS dearest FROM sales GROUP BY buyer";

    @BeforeEach
    void createSource() {
        table("sales", "id int PRIMARY KEY, buyer int, cents int, sold_at timestamp", "1, 1, 100, :day1");
    }

    @EngineTest
    @Essential
    void aCreateShowsItsPlanAndMakesNothing() {
        String plan = explain(definition("WITH (watermark = sold_at, deletes = 'keep', source_key = id)", QUERY));

        assertThat(plan)
                .containsPattern("(?i)strategy.*merge")
                .containsPattern("(?i)key.*buyer")
                .containsPattern("(?i)sales.*watermark|watermark.*sales")
                .contains("stage 1, from", "_incremental_", "max(");
        assertThat(sandbox.tables()).containsExactly("sales");
    }

    @EngineTest
    void aRefreshShowsItsSqlAndWritesNothing() {
        create("WITH (tracking = 'compare')", QUERY);
        insert("sales", "2, 1, 200, :day2");
        Map<String, List<String>> before = sandbox.contents();

        assertThat(explain("REFRESH INCREMENTAL TABLE t")).contains("compare", "max(");
        assertThat(explain("REFRESH INCREMENTAL TABLE t FULL")).containsIgnoringCase("full");

        assertThat(sandbox.contents()).isEqualTo(before);
        refreshExactly().wrote(0, 1, 0);
    }

    @EngineTest
    void analyzeRefreshesAndShowsEachStagesRowsAndTime() {
        create("WITH (tracking = 'compare')", QUERY);
        insert("sales", "2, 1, 200, :day2");

        assertThat(explain("ANALYZE REFRESH INCREMENTAL TABLE t"))
                .containsPattern("planning,[\\d.]+ ms")
                .containsPattern("stage 1,2 rows, [\\d.]+ ms")
                .containsPattern("total,0 inserted, 1 updated, 0 deleted");
        assertExact();
    }

    @EngineTest
    void theColumnsAreStepAndDetail() throws SQLException {
        try (Statement statement = db.connection().createStatement();
                ResultSet plan = statement.executeQuery("EXPLAIN " + definition("", QUERY))) {
            assertThat(plan.getMetaData().getColumnCount()).isEqualTo(2);
            assertThat(plan.findColumn("step")).isEqualTo(1);
            assertThat(plan.findColumn("detail")).isEqualTo(2);
        }
    }

    @EngineTest
    void saysThatNewLogicWouldRebuild() {
        create("", QUERY);
        Map<String, List<String>> before = sandbox.contents();

        assertThat(explain("CREATE OR REPLACE INCREMENTAL TABLE t AS " + QUERY.replace("max", "min")))
                .containsIgnoringCase("rebuil");

        assertThat(sandbox.contents()).isEqualTo(before);
    }

    @EngineTest
    void saysWhyAQueryIsRecomputedWhole() {
        assertThat(explain(definition("", "SELECT id FROM sales WHERE random() < 2")))
                .containsPattern("(?i)full.*rand");
    }

    @EngineTest
    void refusesWhatCreateWouldRefuse() {
        assertRefused(
                "EXPLAIN " + definition("WITH (watermark = sold_at, deletes = 'keep')", QUERY + " HAVING random() < 2"),
                "rand");
        assertRefused("EXPLAIN REFRESH INCREMENTAL TABLE absent", "absent");
    }

    @EngineTest
    void givesTheSameSqlEachTime() {
        String create = definition("WITH (watermark = sold_at, deletes = 'keep')", QUERY);

        assertThat(explain(create)).isEqualTo(explain(create));
    }

    @EngineTest
    void theEnginesOwnExplainPassesThrough() {
        assertThat(explain(QUERY))
                .isEqualTo(String.join("\n", sandbox.connectRaw().rows("EXPLAIN " + QUERY)));
    }

    private String explain(String statement) {
        return String.join("\n", db.rows("EXPLAIN " + statement));
    }
}

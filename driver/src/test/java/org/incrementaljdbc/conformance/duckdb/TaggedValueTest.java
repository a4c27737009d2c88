package org.incrementaljdbc.conformance.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** Values that differ although their text is the same. */
@OnlyOn("duckdb")
class TaggedValueTest extends EngineTestBase {
    private static final String UNION = "UNION(paid int, refunded int)";
    private static final String PAID = "union_value(paid := 5)";
    private static final String REFUNDED = "union_value(refunded := 5)";

    record Change(String type, String before, String after, String tag, String expected) {}

    static List<Change> changes() {
        return List.of(
                new Change(UNION, PAID, REFUNDED, "union_tag(v)", "refunded"),
                new Change(UNION + "[]", "[" + PAID + "]", "[" + REFUNDED + "]", "union_tag(v[1])", "refunded"),
                new Change(
                        "STRUCT(u " + UNION + ")",
                        "row(" + PAID + ")",
                        "row(" + REFUNDED + ")",
                        "union_tag(v.u)",
                        "refunded"),
                new Change("VARIANT", "5", "'5'", "variant_typeof(v)", "VARCHAR"),
                new Change("VARIANT", "5", "5::bigint", "variant_typeof(v)", "INT64"));
    }

    @EngineTest(cases = "changes")
    void aChangeOfTheTagAloneIsFollowed(Change change) {
        table("s", "id int PRIMARY KEY, v " + change.type(), "1, " + change.before());
        create("", "SELECT id, v FROM s");
        db.run(
                "CREATE INCREMENTAL TABLE keyless AS SELECT v FROM s",
                "CREATE INCREMENTAL TABLE grouped AS SELECT id, max(v) AS v FROM s GROUP BY id",
                "CREATE INCREMENTAL TABLE partial WITH (merge_update_columns = v) AS SELECT id, v, 1 AS one FROM s",
                "DELETE FROM s");
        insert("s", "1, " + change.after());

        for (String table : List.of("t", "keyless", "grouped", "partial")) {
            assertThat(db.row("VERIFY INCREMENTAL TABLE " + table)).containsEntry("missing_rows", "1");
            db.refresh(table);
            db.assertRows("SELECT " + change.tag() + " FROM " + table, change.expected());
            db.refresh(table).wroteNothing();
        }
    }
}

package org.incrementaljdbc.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.H2Fixture;
import org.incrementaljdbc.testing.Sandbox;

/** Users' names stay names, whatever they hold. */
class NameTest extends EngineTestBase {
    static List<String> oddNames() {
        return List.of("Mixed Case", "select", "a.b", "say \"hi\"", "it's; --", "100%s ? $1 {0} \\", "größe_売上");
    }

    @EngineTest(cases = "oddNames")
    void anOddNameServesAsSchemaTableAliasAndColumn(String name) {
        String odd = engine.quote(name);
        String stamp = engine.quote(name + " at");
        String kind = engine.quote(name + " kind");
        String source = engine.quote(sandbox.createSchema(name + Sandbox.uniqueName())) + "." + odd;
        table(source, odd + " int PRIMARY KEY, " + kind + " int, " + stamp + " timestamp", "1, 7, :day1");
        String query = "SELECT %1$s.%2$s, max(%1$s.%1$s) AS %1$s FROM %3$s %1$s GROUP BY %1$s.%2$s"
                .formatted(odd, kind, source);
        if (engine instanceof H2Fixture && name.chars().anyMatch(letter -> letter > 127)) {
            db.fails(
                    "SELECT * FROM (SELECT * FROM (" + query + ") AS a (k, m)) AS b",
                    "not found"); // its own fault, in any subquery
            return;
        }
        db.run(
                "CREATE INCREMENTAL TABLE %s WITH (unique_key = %s) REFRESH ON CHANGES IN (%s WITH (watermark = %s, deletes = 'keep')) AS %s"
                        .formatted(odd, kind, source, stamp, query));
        create("", "SELECT * FROM " + source);
        insert(source, "2, 7, :day2");

        db.refresh(odd).isIncremental().wrote(0, 1, 0);
        refreshExactly().isIncremental().wrote(1, 0, 0);

        db.assertHolds(odd, query);
        assertThat(db.row("VERIFY INCREMENTAL TABLE " + odd)).containsEntry("missing_rows", "0");
        db.run("DROP INCREMENTAL TABLE " + odd, "DROP INCREMENTAL TABLE t");
        assertThat(sandbox.tables()).isEmpty();
    }

    static List<String> wordsOfParsersAndGenerators() {
        return List.of(
                "final output sample statement", "t s n d", "target source stage scope", "name value count sign");
    }

    @EngineTest(cases = "wordsOfParsersAndGenerators")
    void plainWordsServeAsColumns(String words) {
        Object[] names = words.split(" ", -1);
        table("s", "%s int PRIMARY KEY, %s int, %s int, %s timestamp".formatted(names), "1, 7, 1, :day1");
        create(
                "WITH (deletes = 'keep', watermark = " + names[3] + ")",
                "SELECT %2$s, max(%1$s) AS %1$s, sum(%3$s) AS %3$s FROM s GROUP BY %2$s".formatted(names));
        insert("s", "2, 7, 1, :day2");

        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    @EngineTest
    void longNamesThatDifferAtTheEndShareNoHelper() {
        table("s", "id int PRIMARY KEY, kind int", "1, 7");
        String stem = "t".repeat(62);
        db.run("CREATE INCREMENTAL TABLE " + stem + "a AS SELECT kind, max(id) AS m FROM s GROUP BY kind");
        db.run("CREATE INCREMENTAL TABLE " + stem + "b AS SELECT kind, min(id) AS m FROM s GROUP BY kind");
        insert("s", "2, 7", "0, 7");

        db.refresh(stem + "a").wrote(0, 1, 0);
        db.run("DROP INCREMENTAL TABLE " + stem + "a");
        db.refresh(stem + "b").wrote(0, 1, 0);

        db.assertRows("SELECT m FROM " + stem + "b", "0");
    }

    @EngineTest
    void helpersLiveInTheTablesSchema() {
        String other = sandbox.createSchema(Sandbox.uniqueName());
        table("s", "id int PRIMARY KEY, kind int", "1, 7");
        db.run("CREATE INCREMENTAL TABLE " + other + ".s AS SELECT kind, max(id) AS m FROM s GROUP BY kind");
        insert("s", "2, 7");

        db.refresh(other + ".s").wrote(0, 1, 0);

        assertThat(sandbox.tables()).containsExactly("s");
    }

    @EngineTest
    void sourcesOfOneNameInTwoSchemasAreTwoSources() {
        String other = sandbox.createSchema(Sandbox.uniqueName()) + ".s";
        table("s", "id int PRIMARY KEY, n int", "1, 1");
        table(other, "id int PRIMARY KEY, n int", "1, 2");
        create("", "SELECT a.id, a.n + b.n AS n FROM s a JOIN " + other + " b ON a.id = b.id");
        db.run("UPDATE " + other + " SET n = 3");

        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    @EngineTest
    void columnsMayBeQualifiedByTheirSchema() {
        String source = sandbox.schema() + ".s";
        table("s", "id int PRIMARY KEY, kind int, ts timestamp", "1, 7, :day1");
        create(
                "WITH (watermark = ts, deletes = 'keep')",
                "SELECT %1$s.kind, max(%1$s.id) AS m FROM %1$s GROUP BY %1$s.kind".formatted(source));
        insert("s", "2, 7, :day2");

        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    @EngineTest
    void columnsWithNoAliasKeepTheEnginesNames() {
        table("s", "id int PRIMARY KEY, kind int", "1, 7");
        // H2's PostgreSQL mode gives all such columns one name, which no table can have twice.
        String figures = engine.name().equals("h2postgresql") ? "count(*) AS n, max(Id) AS m" : "count(*), max(Id)";
        create("", "SELECT KIND + 1, " + figures + " FROM s GROUP BY KIND + 1");
        insert("s", "2, 7");

        refreshExactly().isIncremental().wrote(0, 1, 0);
    }
}

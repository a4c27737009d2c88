package org.incrementaljdbc.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** Each common type arrives whole, with its type, as a value, as a key and as a watermark. */
@OnlyOn({"postgresql", "duckdb"})
class RoundTripTest extends EngineTestBase {
    private static final String AWKWARD = "it's \"q\"; -- ? $1 {0} %s \\n \\ größe 売上 😀\r\n=:#";

    /** Two values of a type, as text. */
    private record Type(String name, String one, String other) {
        String literal(String value) {
            return "CAST('" + value.replace("'", "''") + "' AS " + name + ")";
        }
    }

    private static final List<Type> STAMPS = List.of(
            new Type("smallint", "-32768", "32767"),
            new Type("int", "-2147483648", "2147483647"),
            new Type("bigint", "-9223372036854775808", "9223372036854775807"),
            new Type("decimal(38, 18)", "-12345678901234567890.999999999999999999", "0.000000000000000001"),
            new Type("real", "-3.4e38", "0.1"),
            new Type("double precision", "5e-324", "1.7976931348623157e308"),
            new Type("date", "0001-01-01", "2024-02-29"),
            new Type("timestamp", "1582-10-10 00:00:00", "2024-03-31 02:30:00.999999"),
            new Type("timestamptz", "1900-01-01 00:00:00+00", "2024-10-27 02:30:00.000001+05:45"));

    private static final List<Type> SHARED = List.of(
            new Type("boolean", "false", "true"),
            new Type("text", "", AWKWARD),
            new Type("varchar(4)", "NULL", "{,} "),
            new Type("char(3)", "a", "ab"),
            new Type("bytea", "\\x00", "\\x27"),
            new Type("uuid", "00000000-0000-0000-0000-000000000000", "ffffffff-ffff-ffff-ffff-ffffffffffff"),
            new Type("time", "00:00:00.000001", "23:59:59.999999"),
            new Type("timetz", "12:00:00+01", "11:00:00+00"),
            new Type("interval", "-1 month 1 day", "1 year 00:00:00.000001"),
            new Type("mood", "glad", "it's; sad"));

    private static final Map<String, List<Type>> OWN = Map.of(
            "postgresql",
            List.of(
                    new Type("numeric", "NaN", "1.10"),
                    new Type("money", "-0.01", "1000000.99"),
                    new Type("jsonb", "{\"a\": [1, null]}", "\"?\""),
                    new Type("text[]", "{NULL,\"a,b\"}", "[2:3]={\"\",x}"),
                    new Type("int[]", "{{1,2},{3,4}}", "{}"),
                    new Type("inet", "192.0.2.1", "2001:db8::/32"),
                    new Type("macaddr", "00:00:5e:00:53:00", "00:00:5e:00:53:ff"),
                    new Type("bit(3)", "001", "100"),
                    new Type("varbit", "", "10"),
                    new Type("tstzrange", "empty", "[2024-01-01,)"),
                    new Type("tsvector", "a:1", "b")),
            "duckdb",
            List.of(
                    new Type("hugeint", "-170141183460469231731687303715884105727", "1"),
                    new Type("ubigint", "0", "18446744073709551615"),
                    new Type("timestamp_ns", "2024-01-01 00:00:00.000000001", "2024-01-01 00:00:00.000000002"),
                    new Type("json", "{\"a\": 1}", "{\"a\":1}"),
                    new Type("bit", "001", "1"),
                    new Type("int[]", "[1, NULL]", "[]"),
                    new Type("int[2]", "[1, NULL]", "[1, 2]"),
                    new Type("struct(a int, \"b c\" text)", "{a: NULL, \"b c\": NULL}", "{a: 1, \"b c\": x}"),
                    new Type("map(text, int)", "{a=1}", "{}")));

    @EngineTest
    void asAValueUnderEveryWayOfWriting() {
        List<Type> types = types();
        String columns = IntStream.range(0, types.size())
                .mapToObj(i -> ", c" + i + " " + types.get(i).name())
                .collect(joining());
        Function<Function<Type, String>, String> row = value -> types.stream()
                .map(type -> ", " + type.literal(value.apply(type)))
                .collect(joining());
        table(
                "s",
                "id int PRIMARY KEY, ts timestamp" + columns,
                "1, :day1" + row.apply(Type::one),
                "2, :day1" + row.apply(Type::one));
        List<String> options = List.of(
                "watermark = ts, deletes = 'apply'",
                "partition_by = ts",
                "event_time = ts",
                "strategy = 'full'",
                tracking());
        for (int i = 0; i < options.size(); i++) {
            db.run("CREATE INCREMENTAL TABLE t" + i + " WITH (" + options.get(i) + ") AS SELECT * FROM s");
        }

        db.run("DELETE FROM s WHERE id = 2");
        insert("s", "2, :day1" + row.apply(Type::other), "3, :day2" + ", NULL".repeat(types.size()));

        for (int i = 0; i < options.size(); i++) {
            db.refresh("t" + i).wrote(1, 1, 0);
            db.assertHolds("t" + i, "SELECT * FROM s");
            assertThat(typesOf("t" + i)).isEqualTo(typesOf("s"));
        }
    }

    @EngineTest
    void asTheKeyOfASourceAndOfAGroup() {
        for (Type type : types()) {
            // DuckDB indexes no nested type and no interval.
            boolean enforced = db.tryToRun("CREATE TABLE s (k " + type.name() + " PRIMARY KEY, n int)")
                    .isEmpty();
            db.run(
                    "CREATE TABLE IF NOT EXISTS s (k " + type.name() + ", n int)",
                    "INSERT INTO s VALUES (" + type.literal(type.one()) + ", 1)");
            assertThat(enforced || engine.name().equals("duckdb"))
                    .as("%s", type)
                    .isTrue();
            create("WITH (" + tracking() + ")", "SELECT k, sum(n) AS n FROM s GROUP BY k");
            refresh();

            db.run("UPDATE s SET n = 2", "INSERT INTO s VALUES (" + type.literal(type.other()) + ", 3)");

            assertThat(refreshExactly().isIncremental().counts()).as("%s", type).containsExactly(1L, 1L, 0L);
            db.run("DROP INCREMENTAL TABLE t", "DROP TABLE s");
        }
    }

    @EngineTest
    void asAWatermarkAtTheEndsOfItsRange() {
        for (Type type : STAMPS) {
            table("s", "id int PRIMARY KEY, stamp " + type.name(), "1, " + type.literal(type.one()));
            create("WITH (watermark = stamp, deletes = 'keep')", "SELECT id, stamp FROM s");
            for (int id = 2; id <= 3; id++) {
                insert("s", id + ", " + type.literal(type.other()));

                refreshExactly().isIncremental().wrote(1, 0, 0);
            }
            db.run("DROP INCREMENTAL TABLE t", "DROP TABLE s");
        }
    }

    @EngineTest
    void textInTheSelectTheOptionsAndABackfillStaysText() throws SQLException {
        String text = "'" + AWKWARD.replace("'", "''") + "'";
        table("s", "id int PRIMARY KEY, word text, ts timestamp", "1, " + text + ", :day1");
        create(
                "WITH (watermark = CASE WHEN word = %1$s THEN ts END, deletes = 'keep', unique_key = word, incremental_predicates = (DBT_INTERNAL_DEST.word <> %1$s))"
                        .formatted(text),
                "SELECT word, id, " + text + " AS constant FROM s");
        db.run("ALTER INCREMENTAL TABLE t SET (lookback = '1 day')", "UPDATE s SET id = 2, ts = :day2");
        refreshExactly();
        db.run("DELETE FROM s");

        try (PreparedStatement backfill =
                db.connection().prepareStatement("REFRESH INCREMENTAL TABLE t WHERE word = ? AND constant = " + text)) {
            backfill.setString(1, AWKWARD);
            assertThat(backfill.executeUpdate()).isEqualTo(1);
        }
        assertTable();
    }

    @EngineTest
    void namesOfSixtyThreeBytesServeEverywhere() {
        String stem = "\"" + "é".repeat(31);
        Object[] names = Stream.of("s", "t", "k", "g", "w")
                .map(last -> stem + last + "\"")
                .toArray();
        table((String) names[0], "%3$s int PRIMARY KEY, %4$s int, %5$s timestamp".formatted(names), "1, 7, :day1");
        String query = "SELECT %4$s, sum(%3$s) AS %3$s FROM %1$s GROUP BY %4$s".formatted(names);
        db.run("CREATE INCREMENTAL TABLE %2$s WITH (watermark = %5$s, deletes = 'keep', unique_key = %4$s) AS "
                        .formatted(names)
                + query);
        create("WITH (" + tracking() + ")", query);
        refresh();
        insert((String) names[0], "2, 7, :day2");

        db.refresh((String) names[1]).isIncremental().wrote(0, 1, 0);
        refreshExactly().isIncremental().wrote(0, 1, 0);
    }

    private List<Type> types() {
        db.run("CREATE TYPE mood AS ENUM ('glad', 'it''s; sad')");
        return Stream.of(STAMPS, SHARED, OWN.get(engine.name()))
                .flatMap(List::stream)
                .toList();
    }

    /** A change log holds keys as text. */
    private String tracking() {
        return engine.has(Capability.CHANGE_LOG) ? "tracking = 'change_log'" : "tracking = 'compare'";
    }

    private List<String> typesOf(String table) {
        return db.rows(
                "SELECT column_name, data_type, numeric_precision, numeric_scale, character_maximum_length FROM information_schema.columns"
                        + " WHERE table_schema = current_schema() AND table_name = '" + table + "'");
    }
}

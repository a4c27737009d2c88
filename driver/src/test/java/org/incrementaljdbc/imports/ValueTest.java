package org.incrementaljdbc.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.Sandbox;

/** Values arrive as they were, or the import fails and names the column. */
class ValueTest extends ImportTestBase {
    private static final List<String> TEXTS = Arrays.asList(
            null,
            "",
            " ",
            "a",
            "A",
            "a ",
            "\\N",
            "NULL",
            "\\.",
            "tab\tline\nreturn\r\b\f\u000b\u001a",
            "it's \"x\" \\ {fn ?} \\'",
            "Größe 東京 😀 e\u0301",
            "x".repeat(70_000));

    @EngineTest(cases = "pairings")
    void textAndBytesSurviveWithNullApartFromEmpty() throws SQLException {
        table(spelled(
                there,
                "id int PRIMARY KEY, v text, b bytea",
                "id int PRIMARY KEY, v text, b blob",
                "id int PRIMARY KEY, v longtext, b longblob"));
        db.run("IMPORT SOURCE s AS merged");
        byte[] every = new byte[256];
        IntStream.range(0, 256).forEach(i -> every[i] = (byte) i);
        List<byte[]> bytes = Arrays.asList(null, new byte[0], every);
        try (PreparedStatement insert = source.connection().prepareStatement("INSERT INTO s VALUES (?, ?, ?)")) {
            for (int i = 0; i < TEXTS.size(); i++) {
                insert.setInt(1, i);
                insert.setString(2, TEXTS.get(i));
                insert.setBytes(3, bytes.get(i % 3));
                insert.execute();
            }
        }

        db.run("IMPORT SOURCE s AS built IMPORT SOURCE s AS merged");

        for (String table : List.of("built", "merged")) {
            try (Statement statement = db.connection().createStatement();
                    ResultSet rows = statement.executeQuery("SELECT v, b FROM " + table + " ORDER BY id")) {
                for (int i = 0; i < TEXTS.size(); i++) {
                    assertThat(rows.next()).isTrue();
                    assertThat(rows.getString(1)).isEqualTo(TEXTS.get(i));
                    assertThat(rows.getBytes(2)).isEqualTo(bytes.get(i % 3));
                }
            }
            db.refresh(table).wroteNothing();
        }
    }

    @EngineTest(cases = "pairings")
    void numbersAndTimesSurviveWhateverTheSessionsZones() {
        String columns =
                "id bigint PRIMARY KEY, d decimal(38,10), f float4, g float8, day date, t time(6), ts timestamp, tz timestamp with time zone, yes boolean";
        table(family(there).equals("duckdb") ? columns.replace("time(6)", "time") : columns);
        source.run(there.engine().setTimeZone("Pacific/Auckland"), """
                INSERT INTO s VALUES (-9223372036854775807, '-1234567890123456789012345678.0123456789', '16777216', '0.30000000000000004',
                  '1582-10-10', '23:59:59.999999', '2024-03-10 02:30:00.000001', '2024-01-01 13:00:00.123456', true)""", "INSERT INTO s (id) VALUES (1)");
        db.run(here.engine().setTimeZone("Pacific/Honolulu"));

        db.run("IMPORT SOURCE s WITH LUD[tz]");

        db.assertRows(
                """
                SELECT id, d FROM s WHERE f = 16777216 AND g > 0.3e0 AND g < 0.3000000000000001e0 AND day = '1582-10-10' AND t = '23:59:59.999999'
                  AND ts = '2024-03-10 02:30:00.000001' AND tz = '%s:00:00.123456'""".formatted(
                                family(here).equals("mysql") && !family(there).equals("mysql")
                                        ? "2024-01-01 00"
                                        : "2023-12-31 14"),
                "-9223372036854775807,-1234567890123456789012345678.0123456789");
        db.assertRows(
                "SELECT id FROM s WHERE coalesce(d, f, g) IS NULL AND day IS NULL AND t IS NULL AND ts IS NULL AND tz IS NULL AND yes IS NULL",
                "1");
        assertThat(db.value("SELECT max(CAST(yes AS int)) FROM s")).isEqualTo("1");
        assertThat(db.value(here.engine().showTimeZone())).isEqualTo("Pacific/Honolulu");
        db.refresh("s").wroteNothing();
    }

    @EngineTest(cases = "fromPostgresql")
    void keysThatDifferOnlyInCaseOrSpacesStayApartAndNamesStayText() {
        source.run("""
                CREATE TABLE "Odd one; --" ("Key" varchar(9) PRIMARY KEY, "100% `x` ?" int);
                INSERT INTO "Odd one; --" VALUES ('a', 1), ('A', 2), ('a ', 3)""");
        db.run("IMPORT SOURCE " + here.engine().quote("Odd one; --") + " AS m");
        source.run("UPDATE \"Odd one; --\" SET \"100% `x` ?\" = 9 WHERE \"Key\" = 'a'");

        db.refresh("m").wrote(0, 1, 0);

        db.assertRows("SELECT * FROM m", "a,9", "A,2", "a ,3");
    }

    /** A source's type and value, and what they read as in PostgreSQL, DuckDB and MySQL. A ! stands for a refusal. */
    private static final String EDGES = """
            postgresql | numeric       | 1.5                       | 1.5 | 1.500000000000000000 | 1.500000000000000000000000000000
            postgresql | numeric       | 1e-40                     | 0.0000000000000000000000000000000000000001 | ! | !
            postgresql | numeric(9,2)  | NaN                       | NaN | ! | !
            postgresql | numeric(3,-2) | 12300                     | 12300 | 12300 | 12300
            postgresql | float8        | -Infinity                 | -Infinity | -inf | !
            postgresql | float4        | 3.4028235e38              | 3.4028235e+38 | 3.4028235e+38 | 3.40282e38
            postgresql | date          | infinity                  | infinity | infinity | !
            postgresql | timestamp     | 0044-03-15 12:00 BC       | 0044-03-15 12:00:00 BC | 0044-03-15 (BC) 12:00:00 | !
            postgresql | timestamptz   | 1969-01-01 00:00+00       | 1969-01-01 00:00:00+00 | 1969-01-01 00:00:00+00 | 1969-01-01 00:00:00.000000
            postgresql | timestamptz   | 0044-03-15 12:00+00 BC    | 0044-03-15 12:00:00+00 BC | 0044-03-15 (BC) 12:00:00+00 | !
            postgresql | timestamp     | 294276-01-01 00:00:00     | = | ! | !
            postgresql | float8        | 5e-324                    | = | = | =
            postgresql | time          | 24:00:00                  | = | = | 24:00:00.000000
            postgresql | timetz        | 12:00+05:30               | 12:00:00+05:30 | 12:00:00+05:30 | 12:00:00+05:30
            postgresql | interval      | -14 mons 3 days -25:00:01.5 | -1 years -2 mons +3 days -25:00:01.5 | -1 year -2 months 3 days -25:00:01.5 | -14 months 3 days -90001500000 microseconds
            postgresql | jsonb         | {"a":1.10}                | {"a": 1.10} | {"a": 1.10} | {"a": 1.10}
            postgresql | uuid          | 00000000-0000-f000-0000-00000000000a | = | = | =
            postgresql | money         | 12.34                     | = | 12.340000000000000000 | 12.340000000000000000000000000000
            postgresql | mood          | glad                      | = | = | =
            postgresql | code          | ab                        | = | = | =
            postgresql | text[]        | {"a,b",NULL}              | = | ['a,b', NULL] | ["a,b",null]
            postgresql | int[]         | {1,-2}                    | = | [1, -2] | [1,-2]
            postgresql | int[]         | {{1},{2}}                 | = | ! | !
            postgresql | tsvector      | 'a'                       | = | = | =
            duckdb     | varchar[]     | [a b, NULL]               | {"a b",NULL} | = | ["a b",null]
            duckdb     | uhugeint      | 340282366920938463463374607431768211455 | = | = | =
            duckdb     | timestamp_ns  | 2024-01-01 00:00:00.000000001 | ! | = | !
            duckdb     | date          | 0044-03-15 (BC)           | 0044-03-15 BC | = | !
            duckdb     | timestamptz   | 1500-02-28 00:00:00+00    | = | = | 1500-02-28 00:00:00.000000
            duckdb     | float         | nan                       | NaN | = | !
            duckdb     | interval      | -14 months 3 days -25:00:01.5 | -1 years -2 mons +3 days -25:00:01.5 | -1 year -2 months 3 days -25:00:01.5 | -14 months 3 days -90001500000 microseconds
            duckdb     | struct(a text[], b blob) | {'a': ['NULL', NULL, 'x, y'], 'b': '\\\\x00'} | = | = | =
            mysql      | bigint unsigned | 18446744073709551615    | = | = | =
            mysql      | tinyint(1)    | 2                         | = | = | =
            mysql      | decimal(65,0) | 1000000000000000000000000000000000000000 | = | = | =
            mysql      | float         | 1.2345678                 | = | = | 1.23457
            mysql      | date          | 2024-00-00                | ! | ! | =
            mysql      | time          | -100:00:00                | = | = | =
            mysql      | set('a','b')  | a,b                       | = | = | =
            mysql      | year          | 2024                      | = | = | =
            """;

    @EngineTest(cases = "pairings")
    void anEdgeValueArrivesExactlyOrNamesItsColumn() {
        source.run(spelled(
                there,
                "CREATE TYPE mood AS ENUM ('glad'); CREATE DOMAIN code AS varchar(2)",
                "SELECT 1",
                "SET sql_mode = ''"));
        db.run(spelled(here, "SET TIME ZONE 'UTC'", "SET TIME ZONE 'UTC'", "SET time_zone = '+00:00', sql_mode = ''"));
        List<String[]> edges = EDGES.lines()
                .map(line -> line.split(" *\\| ", -1))
                .filter(edge -> edge[0].equals(family(there)))
                .toList();
        assertThat(edges).isNotEmpty();
        for (String[] edge : edges) {
            source.run(
                    "DROP TABLE IF EXISTS s",
                    "CREATE TABLE s (odd " + edge[1] + ")",
                    "INSERT INTO s VALUES ('" + edge[2].replace("'", "''") + "')");
            String expected = spelled(here, edge[3], edge[4], edge[5]);
            if (expected.equals("!")) {
                assertRefused(db, "IMPORT VERSIONED SOURCE s", "column odd");
                continue;
            }
            db.run("IMPORT VERSIONED SOURCE s");
            String arrived = db.value("SELECT concat(odd) FROM s");
            assertThat(arrived)
                    .as(edge[1])
                    .isEqualTo(
                            !expected.equals("=")
                                    ? expected
                                    : edge[1].startsWith("struct")
                                            ? source.value("SELECT concat(odd) FROM s")
                                            : edge[2]);
            db.run("DROP INCREMENTAL TABLE s");
        }
    }

    @EngineTest(cases = "pairings")
    void aNulInTextArrivesWhereTextCanHoldIt() {
        table("id int PRIMARY KEY, v varchar(9)");
        String insert =
                "INSERT INTO s VALUES (1, concat('a', %s(0), 'b'))".formatted(spelled(there, "chr", "chr", "char"));
        if (family(there).equals("postgresql")) {
            source.fails(insert, "null character");
            return;
        }
        source.run(insert);
        if (family(here).equals("postgresql")) {
            assertRefused(db, "IMPORT SOURCE s", "column v", "NUL");
        } else {
            db.run("IMPORT SOURCE s");
            assertImported("1,a\0b");
        }
    }

    private static String spelled(Sandbox sandbox, String postgresql, String duckdb, String mysql) {
        return switch (family(sandbox)) {
            case "postgresql" -> postgresql;
            case "duckdb" -> duckdb;
            default -> mysql;
        };
    }
}

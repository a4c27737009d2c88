package org.incrementaljdbc.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Table;

/**
 * The 22 queries of the Transaction Processing Performance Council's TPC-H, as io.trino.tpch ships them, without their
 * final ORDER BY and LIMIT.
 */
final class TpchQueries {
    static final int COUNT = 22;
    private static final int WITH_VIEW = 15;

    private TpchQueries() {}

    static void createView(Sandbox sandbox) throws SQLException {
        sandbox.execute(statements(WITH_VIEW).get(0));
    }

    static String select(int number) {
        return statements(number)
                .get(number == WITH_VIEW ? 1 : 0)
                .replaceFirst("(?s)ORDER BY.*", "")
                .strip();
    }

    /** Changes every table but nation and region, where one row is far more than the share. */
    static Change change(double share) {
        return Change.everyKind(
                share, Table.SUPPLIER, Table.CUSTOMER, Table.PART, Table.PARTSUPP, Table.ORDERS, Table.LINEITEM);
    }

    /** Each query as a table with no options, beside its rebuild. */
    static List<Scenario> scenarios(double share, Incremental.Timed refresh) {
        return IntStream.rangeClosed(1, COUNT)
                .mapToObj(number -> new Scenario(
                        "q" + number,
                        select(number),
                        change(share),
                        new Incremental("", refresh),
                        List.of(Rebuild.PLAIN)))
                .toList();
    }

    private static List<String> statements(int number) {
        try (InputStream file =
                Objects.requireNonNull(TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
            String standard = new String(file.readAllBytes(), UTF_8)
                    .replaceFirst("^--.*", "")
                    // Trino's spellings of two literals.
                    .replaceAll("decimal '([\\d.]+)'", "$1")
                    .replaceAll("date\\(('[\\d-]+')\\)", "DATE $1");
            return List.of(standard.split(";", -1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

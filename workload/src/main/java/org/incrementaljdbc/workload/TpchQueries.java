package org.incrementaljdbc.workload;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The 22 queries of the Transaction Processing Performance Council's TPC-H, as io.trino.tpch ships them. */
public final class TpchQueries {
    /** Scale 0.01. Below it, the generator repeats keys of partsupp. */
    public static final long FEWEST_ORDERS = 15_000;

    private static final int COUNT = 22;
    private static final int WITH_VIEW = 15;

    private TpchQueries() {}

    /** {@code q1} to {@code q22}. */
    public static List<PublishedQuery> all() {
        return IntStream.rangeClosed(1, COUNT)
                .mapToObj(number -> new PublishedQuery(
                        "q" + number,
                        statements(number).get(number == WITH_VIEW ? 1 : 0).strip()))
                .toList();
    }

    /** Makes the view that one of the queries reads. */
    public static void createView(Sandbox sandbox) throws SQLException {
        sandbox.execute(statements(WITH_VIEW).get(0));
    }

    public static Change changeFacts(double share) {
        return Change.everyKind(share, Table.PARTSUPP, Table.ORDERS, Table.LINEITEM);
    }

    /** Changes every table but nation and region, where one row is far more than the share. */
    public static Change change(double share) {
        return Change.everyKind(
                share, Table.SUPPLIER, Table.CUSTOMER, Table.PART, Table.PARTSUPP, Table.ORDERS, Table.LINEITEM);
    }

    private static List<String> statements(int number) {
        String standard = PublishedQuery.resource("/io/trino/tpch/queries/q" + number + ".sql")
                .replaceFirst("^--.*", "")
                // Trino's spellings of two literals.
                .replaceAll("decimal '([\\d.]+)'", "$1")
                .replaceAll("date\\(('[\\d-]+')\\)", "DATE $1");
        return List.of(standard.split(";", -1));
    }
}

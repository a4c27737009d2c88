package org.incrementaljdbc.examples.quickstart;

import java.io.PrintStream;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Rows;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Sources;
import org.incrementaljdbc.workload.Table;

/** The program behind {@code scripts/quickstart}. */
public final class Quickstart {
    private static final String SELECT = """
            SELECT o_orderkey, o_custkey, o_orderstatus, o_totalprice, o_comment, updated_at
            FROM orders
            WHERE o_orderstatus <> 'P'""";
    private static final String CREATE =
            "CREATE INCREMENTAL TABLE fct_orders WITH (watermark = updated_at, deletes = 'keep') AS\n" + SELECT;
    private static final String REFRESH = "REFRESH INCREMENTAL TABLE fct_orders";
    private static final Change SOME_ORDERS = Change.insertsAndUpdates(0.001, Table.ORDERS);
    private static final int TIMED_ROUNDS = 3;

    private final Sandbox sandbox;
    private final Sources sources;
    private final Narrator narrator;

    private Quickstart(Sandbox sandbox, PrintStream out) {
        this.sandbox = sandbox;
        this.sources = new Sources(sandbox);
        this.narrator = new Narrator(out);
    }

    public static void main(String[] args) {
        List<String> urls =
                Stream.of(args).filter(argument -> !argument.equals("--sql")).toList();
        if (urls.size() > 1 || !urls.stream().allMatch(url -> url.startsWith("jdbc:"))) {
            System.err.println("usage: scripts/quickstart [--sql] [JDBC_URL]");
            System.exit(2);
        }
        try {
            run(urls.isEmpty() ? "jdbc:duckdb:" : urls.get(0), 1_500_000, urls.size() < args.length, System.out);
        } catch (SQLException e) {
            System.err.println("quickstart: " + e.getMessage());
            System.exit(1);
        }
    }

    static void run(String url, long orders, boolean showsSql, PrintStream out) throws SQLException {
        try (Sandbox sandbox = Sandbox.open(url)) {
            Quickstart quickstart = new Quickstart(sandbox, out);
            quickstart.load(orders);
            quickstart.create();
            quickstart.refresh();
            if (showsSql) {
                quickstart.explain();
            }
            quickstart.compareWithRebuild();
            quickstart.verify();
        }
    }

    private void load(long orders) throws SQLException {
        narrator.step("Connect, with jdbc:incremental: in place of jdbc: in the URL");
        narrator.say("This is " + sandbox.product() + ".");
        narrator.say("Loading %s TPC-H orders into the schema %s, which is dropped at the end."
                .formatted(Narrator.count(orders), sandbox.schema()));
        sources.load(orders, Table.ORDERS);
    }

    private void create() throws SQLException {
        narrator.step("Create a table from a SELECT, with a column that says when a row last changed");
        narrator.report(send(CREATE));
    }

    private void refresh() throws SQLException {
        narrator.step("Change some orders, and refresh");
        narrator.say(Narrator.count(sources.apply(SOME_ORDERS))
                + " orders were just added or updated. Some now pass the WHERE for the first time.\n\n");
        narrator.report(send(REFRESH));
    }

    private void explain() throws SQLException {
        narrator.step("See what a refresh sends to the database");
        narrator.plan(send("EXPLAIN " + REFRESH));
    }

    private void compareWithRebuild() throws SQLException {
        narrator.step("Do it again, beside a rebuild by CREATE TABLE AS");
        for (int round = 0; round < TIMED_ROUNDS; round++) {
            long changed = sources.apply(SOME_ORDERS);
            double refresh = millis(REFRESH);
            double rebuild = millis("CREATE TABLE rebuilt AS " + SELECT);
            sandbox.execute("DROP TABLE rebuilt");
            narrator.timing(changed, refresh, rebuild);
        }
    }

    private void verify() throws SQLException {
        narrator.step("Check the table against its SELECT");
        Rows result = send("VERIFY INCREMENTAL TABLE fct_orders");
        narrator.report(result);
        if (result.first().number("missing_rows") + result.first().number("extra_rows") > 0) {
            throw new SQLException("fct_orders differs from its SELECT");
        }
        narrator.say(
                "\nNo row is missing and none is extra. fct_orders is an ordinary table that any client can read.");
    }

    private Rows send(String sql) throws SQLException {
        narrator.statement(sql);
        return sandbox.query(sql);
    }

    private double millis(String sql) throws SQLException {
        long start = System.nanoTime();
        sandbox.execute(sql);
        return (System.nanoTime() - start) / 1e6;
    }
}

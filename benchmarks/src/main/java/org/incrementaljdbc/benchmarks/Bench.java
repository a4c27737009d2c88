package org.incrementaljdbc.benchmarks;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.incrementaljdbc.benchmarks.Incremental.Timed;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Sources;
import org.incrementaljdbc.workload.Table;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command behind {@code scripts/bench}. */
@Command(
        name = "scripts/bench",
        description = "Times the driver beside its baselines, checks every result and prints Markdown.",
        footer =
                "%nIn place of --url, --engine=postgresql (the default), duckdb, mariadb, mysql or trino makes a throwaway database.",
        showDefaultValues = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Bench implements Callable<Integer> {
    private static final String TPCH = "tpch";
    private static final long ORDERS_AT_SCALE_1 = 1_500_000;
    private static final Logger DRIVER_LOG = Logger.getLogger("org.incrementaljdbc");

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "SCENARIO",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Scenarios by name, or tpch, or its queries q1 to q22. Without any, all but TPC-H.")
    private List<String> names = List.of();

    @Option(names = "--url", required = true, description = "The database. The run makes a schema there and drops it.")
    private String url;

    @Option(names = "--rows", defaultValue = "1200000", description = "Orders to load.")
    private long rows;

    @Option(names = "--scale", defaultValue = "0.1", description = "The scale factor for TPC-H's queries.")
    private double scale;

    @Option(names = "--changed", defaultValue = "0.1", description = "Percent of the rows written in each round.")
    private double percent;

    @Option(names = "--rounds", defaultValue = "7", description = "Measured rounds.")
    private int rounds;

    @Option(names = "--warm-ups", defaultValue = "2", description = "Rounds before those.")
    private int warmUps;

    @Option(names = "--prepared", description = "Refresh through PreparedStatement, not Statement.")
    private boolean prepared;

    @Option(names = "--verbose", description = "Log each of the driver's steps, with its SQL and time.")
    private boolean verbose;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() {
        require(rounds > 0 && warmUps >= 0, "--rounds must be at least 1, and --warm-ups at least 0");
        require(rows >= 1000 && scale >= 0.01, "--rows must be at least 1000, and --scale at least 0.01");
        require(percent > 0 && percent <= 100, "--changed must be above 0 and at most 100");
        if (verbose) {
            ConsoleHandler console = new ConsoleHandler();
            console.setLevel(Level.FINE);
            DRIVER_LOG.addHandler(console);
            DRIVER_LOG.setLevel(Level.FINE);
        }
        try {
            List<Result> results = new ArrayList<>(runOrders());
            results.addAll(runTpch());
            return results.stream().anyMatch(Result.Failed.class::isInstance) ? 1 : 0;
        } catch (SQLException e) {
            spec.commandLine().getErr().println("bench: " + e.getMessage());
            return 1;
        }
    }

    private List<Result> runOrders() throws SQLException {
        try (Sandbox sandbox = Sandbox.open(url)) {
            Sources sources = new Sources(sandbox);
            List<Scenario> all = new OrderScenarios(sources, percent / 100, refresh()).all();
            requireKnownNames(all.stream().map(Scenario::name).toList());
            List<Scenario> chosen = names.isEmpty() ? all : named(all);
            List<Result> results = new ArrayList<>();
            if (!chosen.isEmpty()) {
                Markdown table = table(sandbox, String.format(Locale.ROOT, "%,d orders", rows));
                sources.load(rows, Table.ORDERS, Table.CUSTOMER);
                for (Scenario scenario : chosen) {
                    results.addAll(race(sandbox, sources, List.of(scenario), table));
                }
            }
            return results;
        }
    }

    private List<Result> runTpch() throws SQLException {
        List<Scenario> chosen = names.contains(TPCH) ? queries() : named(queries());
        if (chosen.isEmpty()) {
            return List.of();
        }
        try (Sandbox sandbox = Sandbox.open(url)) {
            Markdown table = table(sandbox, "TPC-H at scale " + scale);
            Sources sources = new Sources(sandbox);
            sources.load(Math.round(scale * ORDERS_AT_SCALE_1), Table.values());
            TpchQueries.createView(sandbox);
            return race(sandbox, sources, chosen, table);
        }
    }

    private List<Result> race(Sandbox sandbox, Sources sources, List<Scenario> scenarios, Markdown table)
            throws SQLException {
        List<Result> results = new Race(sandbox, sources, warmUps, rounds).run(scenarios);
        results.forEach(table::add);
        return results;
    }

    private Markdown table(Sandbox sandbox, String data) throws SQLException {
        String caption = "%s, %s cores; %s, %s%% changed a round; medians of %s rounds through %s."
                .formatted(
                        sandbox.product(),
                        Runtime.getRuntime().availableProcessors(),
                        data,
                        percent,
                        rounds,
                        prepared ? "PreparedStatement" : "Statement");
        return new Markdown(spec.commandLine().getOut(), caption);
    }

    private List<Scenario> queries() {
        return TpchQueries.scenarios(percent / 100, refresh());
    }

    private List<Scenario> named(List<Scenario> scenarios) {
        return scenarios.stream()
                .filter(scenario -> names.contains(scenario.name()))
                .toList();
    }

    private Timed refresh() {
        return prepared ? Timed.PREPARED_REFRESH : Timed.REFRESH;
    }

    private void requireKnownNames(List<String> overOrders) {
        List<String> queries = queries().stream().map(Scenario::name).toList();
        for (String name : names) {
            require(
                    overOrders.contains(name) || name.equals(TPCH) || queries.contains(name),
                    "no scenario is named %s; there are %s, tpch, and q1 to q22"
                            .formatted(name, String.join(", ", overOrders)));
        }
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}

package org.incrementaljdbc.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.incrementaljdbc.benchmarks.race.Endurance;
import org.incrementaljdbc.benchmarks.race.Result;
import org.incrementaljdbc.benchmarks.race.Rounds;
import org.incrementaljdbc.benchmarks.race.Scenario;
import org.incrementaljdbc.benchmarks.race.Track;
import org.incrementaljdbc.benchmarks.report.Chart;
import org.incrementaljdbc.benchmarks.report.Figures;
import org.incrementaljdbc.benchmarks.report.Markdown;
import org.incrementaljdbc.benchmarks.suite.Course;
import org.incrementaljdbc.benchmarks.suite.Suite;
import org.incrementaljdbc.benchmarks.way.Client;
import org.incrementaljdbc.workload.Sandbox;
import org.jspecify.annotations.Nullable;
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
                "%nIn place of --url, --engine=postgresql (the default), duckdb, mariadb, mysql, trino or spark makes a throwaway database.",
        showDefaultValues = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Bench implements Callable<Integer> {
    private static final String ALL = "all";
    private static final Logger DRIVER_LOG = Logger.getLogger("org.incrementaljdbc");

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "Suites or single scenarios, or all. --list shows them.")
    private List<String> names = List.of(Suite.GOALS.title());

    @Option(names = "--url", required = true, description = "The database. The run makes schemas there and drops them.")
    private String url;

    @Option(names = "--list", description = "Show the suites, their sizes and the scenarios that this engine can run.")
    private boolean list;

    @Option(names = "--rows", description = "Orders to load, in place of each suite's own number.")
    private @Nullable Long rows;

    @Option(names = "--changed", defaultValue = "0.1", description = "Percent of the rows written in each round.")
    private double percent;

    @Option(names = "--rounds", defaultValue = "5", description = "Measured rounds.")
    private int rounds;

    @Option(names = "--warm-ups", defaultValue = "3", description = "Rounds before those.")
    private int warmUps;

    @Option(names = "--refreshes", defaultValue = "1000", description = "Refreshes in the endurance scenarios.")
    private int refreshes;

    @Option(names = "--through", defaultValue = "STATEMENT", description = "One of ${COMPLETION-CANDIDATES}.")
    private Client client;

    @Option(names = "--update", paramLabel = "PAGE", description = "Replace each suite's table in this Markdown file.")
    private @Nullable Path page;

    @Option(
            names = "--chart",
            paramLabel = "SVG",
            description = "Draw the first suite in this file, and show it in the page.")
    private @Nullable Path chart;

    @Option(names = "--verbose", description = "Log each of the driver's steps, with its SQL and time.")
    private boolean verbose;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true);
    }

    @Override
    public Integer call() {
        require(rounds > 0 && warmUps >= 0, "--rounds must be at least 1, and --warm-ups at least 0");
        require(rows == null || rows >= 1000, "--rows must be at least 1000");
        require(percent > 0 && percent <= 100, "--changed must be above 0 and at most 100");
        require(refreshes > Endurance.EARLY, "--refreshes must be above " + Endurance.EARLY);
        configureLog();
        try {
            return runSuites() ? 0 : 1;
        } catch (SQLException | IOException e) {
            spec.commandLine().getErr().println("bench: " + e);
            return 1;
        }
    }

    /** Returns whether every scenario ran and gave the right tables. */
    private boolean runSuites() throws SQLException, IOException {
        String product;
        String version;
        try (Sandbox sandbox = Sandbox.open(url)) {
            product = sandbox.connection().getMetaData().getDatabaseProductName();
            version = sandbox.product();
        }
        if (list) {
            print(catalogue(product));
            return true;
        }
        requireKnownNames(product);
        List<Figures> all = new ArrayList<>();
        for (Suite suite : Suite.values()) {
            List<Scenario> chosen = scenarios(suite, product).stream()
                    .filter(scenario -> !Collections.disjoint(names, List.of(ALL, suite.title(), scenario.name())))
                    .toList();
            if (!chosen.isEmpty()) {
                all.add(run(suite, chosen, product, caption(version)));
                publish(all);
            }
        }
        return all.stream().flatMap(figures -> figures.results().stream()).noneMatch(Result.Failed.class::isInstance);
    }

    private Figures run(Suite suite, List<Scenario> scenarios, String product, String caption) throws SQLException {
        long start = System.nanoTime();
        print("\n" + Markdown.head(suite.title() + ": " + caption));
        List<Result> results = new ArrayList<>();
        try (Track track = new Track(url, new Rounds(warmUps, rounds))) {
            for (Scenario scenario : scenarios) {
                Result result = track.run(scenario);
                results.add(result);
                print(Markdown.rows(result));
            }
        }
        print(Markdown.mean(results));
        String took =
                "The run took " + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s.";
        print("\n" + took + "\n");
        return new Figures(suite.title(), product, caption + " " + took, results);
    }

    /** Called after each suite, so that a run that is cut short loses only the last. */
    private void publish(List<Figures> all) throws IOException {
        if (page != null) {
            String old = Files.exists(page) ? Files.readString(page) : "";
            Path directory = requireNonNull(page.toAbsolutePath().getParent());
            Optional<String> picture = Optional.ofNullable(all.size() == 1 ? chart : null)
                    .map(file -> directory.relativize(file.toAbsolutePath()).toString());
            Files.writeString(page, Markdown.update(old, all.get(all.size() - 1), picture));
        }
        if (chart != null) {
            Files.writeString(chart, Chart.of(all.get(0)));
        }
    }

    private List<Scenario> scenarios(Suite suite, String product) {
        long orders = requireNonNullElse(rows, suite.orders);
        return suite.scenarios(new Course(product, orders, percent / 100, refreshes, client));
    }

    private String caption(String version) {
        Runtime jvm = Runtime.getRuntime();
        return "%s, %s cores, a heap of %s MB; %s%% changed a round; medians of up to %s rounds through %s."
                .formatted(version, jvm.availableProcessors(), jvm.maxMemory() >> 20, percent, rounds, client.title);
    }

    private String catalogue(String product) {
        return Stream.of(Suite.values())
                .map(suite -> String.format(
                        Locale.ROOT,
                        "%-10s %,10d orders: %s%n",
                        suite.title(),
                        suite.orders,
                        scenarios(suite, product).stream().map(Scenario::name).collect(joining(" "))))
                .collect(joining());
    }

    private void requireKnownNames(String product) {
        Set<String> known = new HashSet<>(Set.of(ALL));
        for (Suite suite : Suite.values()) {
            known.add(suite.title());
            scenarios(suite, product).forEach(scenario -> known.add(scenario.name()));
        }
        for (String name : names) {
            require(
                    known.contains(name),
                    "nothing is named %s on %s; there are%n%s".formatted(name, product, catalogue(product)));
        }
    }

    private void configureLog() {
        DRIVER_LOG.setLevel(verbose ? Level.FINE : Level.WARNING);
        if (verbose) {
            ConsoleHandler console = new ConsoleHandler();
            console.setLevel(Level.FINE);
            DRIVER_LOG.addHandler(console);
        }
    }

    private void print(String text) {
        spec.commandLine().getOut().print(text);
        spec.commandLine().getOut().flush();
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}

package org.incrementaljdbc.benchmarks.race;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Predicate;
import org.incrementaljdbc.workload.Change;
import org.incrementaljdbc.workload.Sandbox;
import org.incrementaljdbc.workload.Sources;
import org.incrementaljdbc.workload.Table;
import org.incrementaljdbc.workload.TpcdsSources;

/** A database to race on, and the datasets loaded so far, each in a schema that closing drops. */
public final class Track implements AutoCloseable {
    private final String url;
    private final Rounds rounds;
    private final Map<Dataset, Sources> loaded = new HashMap<>();
    private final Map<Double, TpcdsSources> tpcds = new HashMap<>();

    private final Map<List<String>, Sandbox> scripted = new HashMap<>();

    public Track(String url, Rounds rounds) {
        this.url = url;
        this.rounds = rounds;
    }

    Rounds rounds() {
        return rounds;
    }

    public Sources sources(Dataset dataset) throws SQLException {
        Sources sources = loaded.get(dataset);
        if (sources == null) {
            sources = new Sources(open(), dataset.layout(), dataset.stretch());
            loaded.put(dataset, sources);
            sources.load(dataset.orders(), dataset.tables().toArray(Table[]::new));
            for (Change round : dataset.past()) {
                sources.apply(round);
            }
        }
        return sources;
    }

    public TpcdsSources tpcds(double scale) throws SQLException {
        TpcdsSources sources = tpcds.get(scale);
        if (sources == null) {
            sources = new TpcdsSources(open());
            tpcds.put(scale, sources);
            sources.load(scale);
        }
        return sources;
    }

    /** A schema in which these statements have run. */
    public Sandbox scripted(List<String> statements) throws SQLException {
        Sandbox sandbox = scripted.get(statements);
        if (sandbox == null) {
            sandbox = open();
            scripted.put(statements, sandbox);
            for (String sql : statements) {
                sandbox.execute(sql);
            }
            sandbox.engine().settle(sandbox);
        }
        return sandbox;
    }

    /** A failure ends its scenario alone. */
    public Result run(Scenario scenario) throws SQLException {
        try {
            return scenario.run(this);
        } catch (SQLException e) {
            return new Result.Failed(scenario.name(), String.valueOf(e.getMessage()));
        } finally {
            drop(dataset -> dataset.copy().equals(scenario.name()));
        }
    }

    @Override
    public void close() throws SQLException {
        drop(any -> true);
        for (Sandbox sandbox : scripted.values()) {
            sandbox.close();
        }
        for (TpcdsSources sources : tpcds.values()) {
            sources.sandbox().close();
        }
    }

    private Sandbox open() throws SQLException {
        Properties properties = CountingSockets.propertiesFor(url);
        // The baselines' SQL passes through the driver, and must not pay for its looks at the catalog.
        properties.setProperty("incremental.refreshOnRead", "false");
        return Sandbox.open(url, properties);
    }

    private void drop(Predicate<Dataset> which) throws SQLException {
        for (Dataset dataset : loaded.keySet().stream().filter(which).toList()) {
            requireNonNull(loaded.remove(dataset)).sandbox().close();
        }
    }
}

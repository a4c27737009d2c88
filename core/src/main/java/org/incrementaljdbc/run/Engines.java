package org.incrementaljdbc.run;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.duckdb.DuckDbEngine;
import org.incrementaljdbc.engine.h2.H2Engine;
import org.incrementaljdbc.engine.mysql.MySqlEngine;
import org.incrementaljdbc.engine.postgresql.PostgresEngine;
import org.incrementaljdbc.engine.spark.SparkEngine;
import org.incrementaljdbc.engine.trino.TrinoEngine;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;

/** The engines that have a dialect, by the product name that their drivers report. Nothing else asks for a name. */
public final class Engines {
    /**
     * How to read an engine's SQL, and what refresh on read may do there.
     *
     * @param showsOwners false where any login may have written a stored SELECT, and nothing shows which. A mere read must not run that
     * @param looksHarmlessly whether reading a state table leaves a caller's transaction as it was, with no lock that bars a refresh
     */
    public record Traits(LexicalRules rules, boolean showsOwners, boolean looksHarmlessly) {}

    private record Entry(
            String product, Function<Session, Engine> open, Session.Reader<DatabaseMetaData, Traits> traits) {}

    private static final List<Entry> ALL = List.of(
            new Entry("PostgreSQL", PostgresEngine::new, any -> new Traits(LexicalRules.POSTGRESQL, true, true)),
            new Entry("DuckDB", DuckDbEngine::new, any -> new Traits(LexicalRules.DUCKDB, true, true)),
            new Entry("MariaDB", MySqlEngine::new, any -> new Traits(LexicalRules.MYSQL, true, false)),
            new Entry("MySQL", MySqlEngine::new, any -> new Traits(LexicalRules.MYSQL, true, false)),
            new Entry("H2", H2Engine::new, its -> new Traits(H2Engine.rules(its), H2Engine.isEmbedded(its), true)),
            new Entry("Trino", TrinoEngine::new, any -> new Traits(LexicalRules.STANDARD, false, false)),
            new Entry("Spark SQL", SparkEngine::new, any -> new Traits(LexicalRules.SPARK, false, false)));

    private Engines() {}

    public static boolean supports(String product) {
        return find(product).isPresent();
    }

    /** Empty unless the server is what its product name says, in a version that works. It sends no SQL. */
    public static Optional<Traits> traits(Connection connection) throws SQLException {
        Optional<Traits> traits = listed(connection.getMetaData());
        boolean claimsPostgres = traits.isPresent() && traits.get().rules() == LexicalRules.POSTGRESQL;
        return claimsPostgres && PostgresEngine.unsupportedServer(connection).isPresent() ? Optional.empty() : traits;
    }

    public static LexicalRules rules(Connection connection) throws SQLException {
        return listed(connection.getMetaData()).map(Traits::rules).orElse(LexicalRules.STANDARD);
    }

    private static Optional<Traits> listed(DatabaseMetaData database) throws SQLException {
        Optional<Entry> entry = find(database.getDatabaseProductName());
        return entry.isEmpty()
                ? Optional.empty()
                : Optional.of(entry.get().traits().read(database));
    }

    public static Engine open(Session session) {
        return open(session.ask(connection -> connection.getMetaData().getDatabaseProductName()), session);
    }

    public static Engine open(String product, Session session) {
        return find(product)
                .orElseThrow(() -> Problem.UNSUPPORTED_ENGINE.with(
                        product, ALL.stream().map(Entry::product).collect(joining(", "))))
                .open()
                .apply(session);
    }

    private static Optional<Entry> find(String product) {
        return ALL.stream().filter(entry -> entry.product().equals(product)).findFirst();
    }
}

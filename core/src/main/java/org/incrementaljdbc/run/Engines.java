package org.incrementaljdbc.run;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.duckdb.DuckDbEngine;
import org.incrementaljdbc.engine.mysql.MySqlEngine;
import org.incrementaljdbc.engine.postgresql.PostgresEngine;
import org.incrementaljdbc.engine.spark.SparkEngine;
import org.incrementaljdbc.engine.trino.TrinoEngine;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;

/** The engines that have a dialect, by the product name that their drivers report. Nothing else asks for a name. */
public final class Engines {
    /** What refresh on read may do. With none, it is off by default and never looks inside a transaction. */
    private enum Trait {
        SHOWS_OWNERS,
        LOOKS_HARMLESSLY
    }

    private record Entry(String product, LexicalRules rules, Function<Session, Engine> open, Set<Trait> traits) {}

    private static final List<Entry> ALL = List.of(
            new Entry(
                    "PostgreSQL",
                    LexicalRules.POSTGRESQL,
                    PostgresEngine::new,
                    Set.of(Trait.SHOWS_OWNERS, Trait.LOOKS_HARMLESSLY)),
            new Entry(
                    "DuckDB",
                    LexicalRules.DUCKDB,
                    DuckDbEngine::new,
                    Set.of(Trait.SHOWS_OWNERS, Trait.LOOKS_HARMLESSLY)),
            new Entry("MariaDB", LexicalRules.MYSQL, MySqlEngine::new, Set.of(Trait.SHOWS_OWNERS)),
            new Entry("MySQL", LexicalRules.MYSQL, MySqlEngine::new, Set.of(Trait.SHOWS_OWNERS)),
            new Entry("Trino", LexicalRules.STANDARD, TrinoEngine::new, Set.of()),
            new Entry("Spark SQL", LexicalRules.SPARK, SparkEngine::new, Set.of()));

    private Engines() {}

    public static boolean supports(String product) {
        return find(product).isPresent();
    }

    /** Whether the server is what its product name says, in a version that works. It sends no SQL. */
    public static boolean supports(String product, Connection connection) throws SQLException {
        return supports(product)
                && (rules(product) != LexicalRules.POSTGRESQL
                        || PostgresEngine.unsupportedServer(connection).isEmpty());
    }

    /** Whether reading a state table leaves a caller's transaction as it would have been, with no lock that bars a refresh. */
    public static boolean looksHarmlessly(String product) {
        return has(product, Trait.LOOKS_HARMLESSLY);
    }

    /** False where any login may have written a stored SELECT, and nothing shows which. A mere read must not run that. */
    public static boolean showsOwners(String product) {
        return has(product, Trait.SHOWS_OWNERS);
    }

    public static LexicalRules rules(String product) {
        return find(product).map(Entry::rules).orElse(LexicalRules.STANDARD);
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

    private static boolean has(String product, Trait trait) {
        return find(product).filter(entry -> entry.traits().contains(trait)).isPresent();
    }

    private static Optional<Entry> find(String product) {
        return ALL.stream().filter(entry -> entry.product().equals(product)).findFirst();
    }
}

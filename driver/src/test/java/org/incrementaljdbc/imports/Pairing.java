package org.incrementaljdbc.imports;

import java.util.List;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.testing.DuckdbFixture;
import org.incrementaljdbc.testing.EngineFixture;
import org.incrementaljdbc.testing.PostgresqlFixture;

/** The two ends of an import, given the engine under test. */
record Pairing(String name, UnaryOperator<EngineFixture> source, UnaryOperator<EngineFixture> target) {
    static final Pairing FROM_POSTGRESQL =
            new Pairing("from postgresql", any -> new PostgresqlFixture(), engine -> engine);
    static final Pairing FROM_DUCKDB = new Pairing("from duckdb", any -> new DuckdbFixture(), engine -> engine);
    static final Pairing TO_POSTGRESQL = new Pairing("to postgresql", engine -> engine, any -> new PostgresqlFixture());
    static final Pairing TO_DUCKDB = new Pairing("to duckdb", engine -> engine, any -> new DuckdbFixture());
    static final Pairing TO_ITSELF = new Pairing("to itself", engine -> engine, engine -> engine);

    /** PostgreSQL and DuckDB are there in every run, so another engine's run takes both directions. */
    static List<Pairing> all() {
        return EngineFixture.chosen().stream().allMatch(engine -> engine.name().matches("postgresql|duckdb"))
                ? List.of(FROM_POSTGRESQL, FROM_DUCKDB)
                : List.of(FROM_POSTGRESQL, FROM_DUCKDB, TO_POSTGRESQL, TO_DUCKDB, TO_ITSELF);
    }

    @Override
    public String toString() {
        return name;
    }
}

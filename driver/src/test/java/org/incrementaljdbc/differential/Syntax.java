package org.incrementaljdbc.differential;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.testing.Capability;
import org.incrementaljdbc.testing.EngineFixture;

/** The pieces of generated SQL that differ between engines. */
record Syntax(EngineFixture engine) {
    boolean has(Capability capability) {
        return engine.has(capability);
    }

    boolean is(String... names) {
        return List.of(names).contains(engine.name());
    }

    boolean isMysqlFamily() {
        return is("mysql", "mariadb");
    }

    boolean isH2() {
        return engine.name().startsWith("h2");
    }

    /** With them come {@code generate_series} and {@code unnest} in FROM. */
    boolean hasArrays() {
        return is("postgresql", "duckdb");
    }

    String choose(String postgresql, String duckdb, String mysqlFamily, String others) {
        return is("postgresql") ? postgresql : is("duckdb") ? duckdb : isMysqlFamily() ? mysqlFamily : others;
    }

    /** Trino takes a correlated LIMIT only under equalities. */
    boolean limitsUnderAnyCorrelation() {
        return !is("trino");
    }

    /** What a schema needs before any history. */
    Optional<String> preparation() {
        return is("postgresql")
                ? Optional.of(
                        "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)")
                : Optional.empty();
    }

    String limit(int rows, int skipped) {
        String offset = skipped == 0 ? "" : " OFFSET " + skipped;
        return is("trino") ? offset + " LIMIT " + rows : " LIMIT " + rows + offset;
    }

    /** MySQL 9.6 itself answers INTERSECT and EXCEPT wrongly when only the second side has a NULL. */
    List<String> setOperators() {
        if (isH2()) {
            return List.of("UNION ALL", "UNION ALL", "UNION", "INTERSECT", "EXCEPT");
        }
        return is("mysql")
                ? List.of("UNION ALL", "UNION")
                : List.of(
                        "UNION ALL",
                        "UNION ALL",
                        "UNION ALL",
                        "UNION",
                        "UNION",
                        "INTERSECT",
                        "INTERSECT ALL",
                        "EXCEPT",
                        "EXCEPT ALL");
    }

    /** One text for several whole numbers, as a surrogate key is made. */
    String hash(List<String> numbers) {
        String type = choose("text", "text", "char", "varchar(20)");
        List<String> parts = numbers.stream()
                .map(number -> "coalesce(CAST(" + number + " AS " + type + "), '')")
                .toList();
        return hasArrays()
                ? "md5(" + String.join(" || ", parts) + ")"
                : "concat('#', " + String.join(", ", parts) + ")";
    }
}

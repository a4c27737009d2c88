package org.incrementaljdbc.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineFixture;
import org.incrementaljdbc.testing.OnlyOn;
import org.incrementaljdbc.testing.Sandbox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Two empty databases. {@code db} is connected to the imported table's, and knows the other as the source {@code shop}. */
@OnlyOn({"postgresql", "duckdb", "mariadb", "mysql"})
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ImportTestBase {
    static final String URL = "incremental.source.shop.url";

    Sandbox there;
    Sandbox here;
    Client source;
    Client db;

    static List<Pairing> pairings() {
        return Pairing.all();
    }

    static List<Pairing> fromPostgresql() {
        return List.of(Pairing.FROM_POSTGRESQL);
    }

    static List<Pairing> toPostgresql() {
        return List.of(Pairing.TO_POSTGRESQL);
    }

    @BeforeEach
    final void open(EngineFixture engine, Pairing pairing) {
        there = pairing.source().apply(engine).createSandbox();
        here = pairing.target().apply(engine).createSandbox();
        source = there.connectRaw();
        db = connect(Map.of(URL, there.url()));
    }

    @AfterEach
    final void close() {
        here.close();
        there.close();
    }

    final Client connect(Map<String, String> properties) {
        return here.connect(properties);
    }

    /** Makes the source table {@code s}. */
    final void table(String columns, String... rows) {
        source.run(there.engine().createTable("s", columns));
        if (rows.length > 0) {
            source.run("INSERT INTO s VALUES (" + String.join("), (", rows) + ")");
        }
    }

    final void assertImported(String... rows) {
        db.assertRows("SELECT id, v FROM s", rows);
    }

    /** Asserts the driver's own error, and that no row or position has changed. */
    final SQLException assertRefused(Client client, String sql, String... patterns) {
        Map<String, List<String>> before = contents();
        SQLException refusal = client.refuses(sql, patterns);
        assertThat(contents()).isEqualTo(before);
        return refusal;
    }

    /** Every table of the imported table's database, but for the history, which notes failures. */
    final Map<String, List<String>> contents() {
        Map<String, List<String>> contents = here.contents();
        contents.replaceAll((table, rows) -> !table.endsWith("_state")
                ? rows
                : rows.get(0)
                        .lines()
                        .filter(line -> !line.matches("history\\..*|#.*"))
                        .toList());
        return contents;
    }

    static String family(Sandbox sandbox) {
        return sandbox.engine().name().replace("mariadb", "mysql");
    }
}

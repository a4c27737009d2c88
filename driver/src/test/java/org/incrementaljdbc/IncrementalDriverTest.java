package org.incrementaljdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.entry;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBDriver;
import org.incrementaljdbc.testing.Client;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncrementalDriverTest {

    private static final String SECRET = "s3cret";

    private final IncrementalDriver driver = new IncrementalDriver();

    @Test
    void driverManagerFindsItByUrlAlone() throws SQLException {
        assertThat(DriverManager.getDriver("jdbc:incremental:duckdb:")).isInstanceOf(IncrementalDriver.class);
    }

    @Test
    void leavesOtherUrlsToOtherDrivers() throws SQLException {
        assertThat(driver.acceptsURL("jdbc:duckdb:incremental:")).isFalse();
        assertThat(driver.connect("jdbc:duckdb:", new Properties())).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:incremental:x://h/db                                  | jdbc:x://h/db             |
            JDBC:Incremental:x://h/jdbc:incremental:db                 | jdbc:x://h/jdbc:incremental:db |
            jdbc:incremental:x://h/db?a=incremental.k&                 | jdbc:x://h/db?a=incremental.k& |
            jdbc:incremental:x://h/db?incremental.k=v                  | jdbc:x://h/db             | v
            jdbc:incremental:x://h/db?incremental.k=v&a=1              | jdbc:x://h/db?a=1         | v
            jdbc:incremental:x://h/db?a=%26&incremental.k=v            | jdbc:x://h/db?a=%26       | v
            jdbc:incremental:x://h/db?incremental.j=1&incremental.k=v  | jdbc:x://h/db             | v
            jdbc:incremental:x://h/db?a=1&incremental.k=x%26y=z;&b=2   | jdbc:x://h/db?a=1&b=2     | x&y=z;
            jdbc:incremental:x:file;incremental.k=u?p=1&q=%;a=1        | jdbc:x:file;a=1           | u?p=1&q=%
            """)
    void dividesTheUrl(String url, String realUrl, String ownValue) throws SQLException {
        Target target = Target.of(url, null);

        assertThat(target.realUrl).isEqualTo(realUrl);
        assertThat(target.ownProperties.getProperty("incremental.k")).isEqualTo(ownValue);
    }

    @Test
    void dividesThePropertiesAndLeavesTheCallersAlone() throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("user", "ann");
        defaults.setProperty("incremental.a", "default");
        Properties given = new Properties(defaults);
        given.putAll(Map.of("limit", 5, "incremental.b", false, "incremental.c", "given"));
        Properties before = (Properties) given.clone();

        Target target = Target.of("jdbc:incremental:x:?incremental.c=url", given);

        assertThat(target.realProperties).containsOnly(entry("limit", 5));
        assertThat(target.realProperties.stringPropertyNames()).containsExactly("user");
        assertThat(target.realProperties.getProperty("user")).isEqualTo("ann");
        assertThat(target.ownProperties)
                .containsOnly(
                        entry("incremental.a", "default"),
                        entry("incremental.b", "false"),
                        entry("incremental.c", "url"));
        assertThat(given).isEqualTo(before);
    }

    /** DuckDB refuses a property that it does not know. */
    @Test
    void theRealDriverGetsItsPropertiesAndNoneOfOurs() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("threads", "3", "incremental.refreshOnRead", "false"));

        try (Client db =
                new Client(driver.connect("jdbc:incremental:duckdb:;incremental.source.a.user=ann", properties))) {
            assertThat(db.value("SELECT current_setting('threads')")).isEqualTo("3");
        }
    }

    @Test
    void aMisspeltPropertyIsRefusedBesideTheUrlToo() {
        Properties properties = new Properties();
        properties.setProperty("INCREMENTAL.REFRESHONREAD", "false");

        assertThatThrownBy(() -> driver.connect("jdbc:incremental:duckdb:", properties))
                .hasMessageContaining("Did you mean incremental.refreshOnRead?");
    }

    @Test
    void listsTheRealDriversProperties() throws SQLException {
        assertThat(driver.getPropertyInfo("jdbc:incremental:postgresql:db", null))
                .extracting(info -> info.name)
                .contains("sslmode");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:incremental:hive2:?password=s3cret                        | org.apache.hive:hive-jdbc
            jdbc:incremental:unheard-of:ann/s3cret                         | No driver was found for jdbc:unheard-of:
            jdbc:incremental:jdbc:duckdb:;password=s3cret                  | without its jdbc:
            jdbc:incremental://ann:s3cret@                                 | such as jdbc:incremental:postgresql:
            jdbc:incremental:postgresql://:port/db?password=s3cret         | org.postgresql.Driver does not accept
            jdbc:incremental:duckdb:?incremental.source.a.password=%s3cret | incremental.source.a.password has a stray %
            jdbc:incremental:duckdb:;incremental.source.a.pasword=s3cret   | Did you mean incremental.source.a.password?
            jdbc:incremental:duckdb:;Incremental.source.a.password=s3cret  | Did you mean incremental.source.a.password?
            jdbc:incremental:duckdb:;incremental.source.a.password:s3cret  | there is no property
            jdbc:incremental:duckdb:;incremental.refreshonread=false       | Did you mean incremental.refreshOnRead?
            jdbc:incremental:duckdb:;incremental.refreshOnRead=s3cret      | true or false
            jdbc:incremental:duckdb:;incremental.refreshMode=s3cret        | auto or incremental
            jdbc:incremental:duckdb:;incremental.tracking=s3cret           | compare
            """)
    void namesTheCauseAndNeverThePassword(String url, String cause) {
        Throwable failure = catchThrowableOfType(SQLException.class, () -> DriverManager.getConnection(url));

        assertThat(failure)
                .hasMessageContaining(cause)
                .hasMessageNotContaining(SECRET)
                .hasNoCause();
    }

    @Test
    void findsADriverThatOnlyDriverManagerKnows() throws SQLException {
        Driver aliased = new DuckDBDriver() {
            @Override
            public boolean acceptsURL(String url) {
                return url.startsWith("jdbc:aliased:");
            }

            @Override
            public Connection connect(String url, Properties properties) throws SQLException {
                return acceptsURL(url) ? DriverManager.getConnection("jdbc:duckdb:") : null;
            }
        };
        DriverManager.registerDriver(aliased);
        try (Client db = new Client(driver.connect("jdbc:incremental:aliased:", null))) {
            assertThat(db.value("SELECT 1")).isEqualTo("1");
        } finally {
            DriverManager.deregisterDriver(aliased);
        }
    }
}

package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.incrementaljdbc.IncrementalDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

class HikariTest extends ShopTestBase {

    private static final String SESSION = """
            SELECT pg_backend_pid() || ' ' || string_agg(name || '=' || setting, ' ' ORDER BY name) FROM pg_settings""";

    private final HikariDataSource pool = new HikariDataSource();

    @BeforeEach
    void keepOneConnection() {
        pool.setMaximumPoolSize(1);
    }

    @AfterEach
    void closePool() {
        pool.close();
    }

    @Test
    void worksByUrlAlone() throws SQLException {
        pool.setJdbcUrl(url);

        assertMainJobRuns(pool);
    }

    @Test
    void worksByDataSourceClass() throws SQLException {
        pool.setDataSourceClassName(IncrementalDataSource.class.getName());
        pool.addDataSourceProperty("url", url);

        assertMainJobRuns(pool);
    }

    @Test
    void canBeWrappedItself() throws SQLException {
        pool.setJdbcUrl(realUrl);

        assertMainJobRuns(new IncrementalDataSource(pool));

        assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    }

    @Test
    void getsItsConnectionBackAsItWasEvenAfterARefusal() throws SQLException {
        pool.setJdbcUrl(url + "&options=-c%20lock_timeout=7s");
        // A change log's trigger loads PL/pgSQL, whose settings are listed only from then on.
        update(pool, "DO 'BEGIN END'");
        String before = session();

        assertMainJobRuns(pool);
        assertThatThrownBy(() -> update(pool, "CREATE INCREMENTAL TABLE t WITH (watermrk = id) AS " + SELECT))
                .hasMessageContaining("watermark");
        assertThatThrownBy(() -> update(pool, "REFRESH INCREMENTAL TABLE orders"))
                .hasMessageContaining("orders");

        assertThat(session()).isEqualTo(before);
    }

    private void assertMainJobRuns(DataSource source) throws SQLException {
        assertThat(update(source, CREATE)).isEqualTo(2);
        assertThat(update(source, ADD_ORDER)).isEqualTo(1);
        assertThat(update(source, REFRESH)).isEqualTo(1);
        assertFresh(3);
        try (Connection connection = source.getConnection()) {
            assertThat(connection.unwrap(PGConnection.class).getBackendPID()).isPositive();
        }
    }

    private String session() throws SQLException {
        try (Connection connection = pool.getConnection();
                ResultSet row = connection.createStatement().executeQuery(SESSION)) {
            row.next();
            return row.getString(1);
        }
    }

    private static int update(DataSource source, String sql) throws SQLException {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }
}

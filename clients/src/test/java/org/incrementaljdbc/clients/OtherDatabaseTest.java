package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class OtherDatabaseTest {

    @Test
    void isRefusedAsTheSourceOfAnImport() throws SQLException {
        String url = System.getenv("INCREMENTAL_POSTGRES_URL").replace("jdbc:", "jdbc:incremental:")
                + "&incremental.source.old.url=jdbc:h2:mem:";
        try (Connection postgres = DriverManager.getConnection(url);
                Statement statement = postgres.createStatement()) {
            assertThatThrownBy(() -> statement.execute("IMPORT SOURCE t"))
                    .hasMessageContaining("IMPORT cannot read from H2");
        }
    }

    @Test
    void passesOtherSqlAndRefusesOursByTheDatabasesName() throws SQLException {
        try (Connection other = DriverManager.getConnection(
                        "jdbc:incremental:hsqldb:mem:other;incremental.refreshOnRead=false;shutdown=true");
                Statement statement = other.createStatement()) {
            assertThat(statement.executeUpdate("CREATE TABLE incremental (id int)"))
                    .isZero();

            assertThatThrownBy(() -> statement.execute("CREATE INCREMENTAL TABLE t AS SELECT id FROM incremental"))
                    .hasMessageContainingAll("HSQL", "PostgreSQL");
            assertThat(statement.executeUpdate("INSERT INTO incremental VALUES (1)"))
                    .isEqualTo(1);
        }
    }
}

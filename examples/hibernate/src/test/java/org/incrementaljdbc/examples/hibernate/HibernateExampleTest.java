package org.incrementaljdbc.examples.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class HibernateExampleTest {

    @Test
    void findsTheLargePurchase() throws SQLException {
        String realUrl = Objects.requireNonNull(System.getenv("INCREMENTAL_POSTGRES_URL"), "Use scripts/test");
        try (Connection connection = DriverManager.getConnection(realUrl)) {
            connection
                    .createStatement()
                    .execute("DROP SCHEMA IF EXISTS hibernate_example CASCADE; CREATE SCHEMA hibernate_example");
        }

        assertThat(HibernateExample.run(
                        realUrl.replace("jdbc:", "jdbc:incremental:") + "&currentSchema=hibernate_example"))
                .containsExactly("Purchase 2 is large: 25000 cents.");
    }
}

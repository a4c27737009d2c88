package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.transaction.annotation.Transactional;

class SpringBootTest extends ShopTestBase {

    @Configuration
    @EnableAutoConfiguration
    @Import(Transactions.class)
    static class Application {}

    static class Transactions {
        @Transactional
        public void inOne(Runnable work) {
            work.run();
        }
    }

    private ConfigurableApplicationContext context;
    private JdbcTemplate jdbc;
    private Transactions transactions;

    @BeforeEach
    void start() {
        context = new SpringApplicationBuilder(Application.class)
                .run("--spring.datasource.url=" + url, "--spring.datasource.driver-class-name=" + DRIVER);
        jdbc = context.getBean(JdbcTemplate.class);
        transactions = context.getBean(Transactions.class);
        jdbc.execute(CREATE);
    }

    @AfterEach
    void stop() {
        context.close();
    }

    @Test
    void aRefreshCommitsWithItsTransaction() throws SQLException {
        transactions.inOne(() -> {
            Number id = new SimpleJdbcInsert(jdbc)
                    .withSchemaName(schema)
                    .withTableName("orders")
                    .usingColumns("status")
                    .usingGeneratedKeyColumns("id")
                    .executeAndReturnKey(Map.of("status", "new"));
            jdbc.batchUpdate(
                    "UPDATE orders SET status = ? WHERE id = ?",
                    List.of(new Object[] {"paid", id}, new Object[] {"paid", 1}));

            assertThat(jdbc.queryForMap(REFRESH))
                    .containsEntry("rows_inserted", 1L)
                    .containsEntry("rows_updated", 1L);
        });

        assertFresh(3);
    }

    @Test
    void aRefreshRollsBackWithItsTransaction() throws SQLException {
        assertThatThrownBy(() -> transactions.inOne(() -> {
                    assertThat(jdbc.batchUpdate(ADD_ORDER, REFRESH)).containsExactly(1, 1);
                    throw new IllegalStateException("out of stock");
                }))
                .hasMessage("out of stock");

        assertFresh(2);
    }

    @Test
    void aRefusalIsTranslatedAndLeavesTheTransactionUsable() throws SQLException {
        transactions.inOne(() -> {
            jdbc.update(ADD_ORDER);
            assertThatThrownBy(() -> jdbc.execute(REFRESH + " NOW")).isInstanceOf(BadSqlGrammarException.class);
            assertThat(jdbc.update(REFRESH)).isEqualTo(1);
        });

        assertFresh(3);
    }
}

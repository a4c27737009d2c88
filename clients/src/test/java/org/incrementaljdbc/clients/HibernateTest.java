package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Tuple;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HibernateTest extends ShopTestBase {

    @Entity(name = "Purchase")
    @Table(name = "orders")
    static class Purchase {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        String status = "new";

        @Column(name = "updated_at")
        Instant updatedAt = Instant.now();
    }

    private SessionFactory sessions;

    @BeforeEach
    void start() {
        sessions = new Configuration()
                .addAnnotatedClass(Purchase.class)
                .setProperty("jakarta.persistence.jdbc.url", url)
                .setProperty("hibernate.hbm2ddl.auto", "validate")
                .setProperty("hibernate.jdbc.batch_size", "10")
                .buildSessionFactory();
        sessions.inTransaction(
                session -> assertThat(session.createNativeMutationQuery(CREATE).executeUpdate())
                        .isEqualTo(2));
    }

    @AfterEach
    void stop() {
        sessions.close();
    }

    @Test
    void findsItsDialect() {
        assertThat(sessions.unwrap(SessionFactoryImplementor.class)
                        .getJdbcServices()
                        .getDialect())
                .isInstanceOf(PostgreSQLDialect.class);
    }

    @Test
    void aRefreshSeesWhatTheSessionChanged() throws SQLException {
        sessions.inTransaction(session -> {
            session.persist(new Purchase());
            session.find(Purchase.class, 1L).status = "cancelled";
            session.createSelectionQuery("from Purchase where status = 'paid'", Purchase.class)
                    .getSingleResult()
                    .status = "sent";

            session.flush();
            Tuple report = session.createNativeQuery(REFRESH, Tuple.class).getSingleResult();

            assertThat(List.of(report.get("rows_inserted"), report.get("rows_updated"), report.get("rows_deleted")))
                    .containsExactly(1L, 1L, 1L);
        });

        assertFresh(2);
    }

    @Test
    void aBackfillTakesNamedParameters() throws SQLException {
        run("UPDATE orders SET status = 'sent', updated_at = '2020-01-01 12:00:00Z' WHERE id = 1");

        sessions.inTransaction(
                session -> session.createNativeMutationQuery(REFRESH + " WHERE updated_at = :at AND id = :id")
                        .setParameter("at", Instant.parse("2020-01-01T12:00:00Z"))
                        .setParameter("id", 1L)
                        .executeUpdate());

        assertFresh(2);
    }

    @Test
    void aRefreshRollsBackWithTheSession() throws SQLException {
        sessions.inSession(session -> {
            session.beginTransaction();
            session.persist(new Purchase());
            assertThat(session.createNativeMutationQuery(REFRESH).executeUpdate())
                    .isEqualTo(1);
            session.getTransaction().rollback();
        });

        assertFresh(2);
    }
}

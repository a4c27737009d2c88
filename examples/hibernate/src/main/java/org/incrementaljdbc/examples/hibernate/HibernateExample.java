package org.incrementaljdbc.examples.hibernate;

import java.util.List;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;

/** Saves entities and refreshes a table over them in one transaction. Run it with {@code scripts/example hibernate}. */
public final class HibernateExample {

    private HibernateExample() {}

    /** Takes the {@code jdbc:incremental:} URL of an empty PostgreSQL database. */
    public static void main(String[] arguments) {
        run(arguments[0]).forEach(System.out::println);
    }

    static List<String> run(String url) {
        try (SessionFactory sessions = new Configuration()
                .addAnnotatedClasses(Purchase.class, LargePurchase.class)
                .setProperty("jakarta.persistence.jdbc.url", url)
                .buildSessionFactory()) {
            sessions.inTransaction(session -> {
                execute(
                        session,
                        "CREATE TABLE purchases (id bigint PRIMARY KEY, cents bigint, updated_at timestamptz)");
                execute(session, """
                        CREATE INCREMENTAL TABLE large_purchases WITH (watermark = updated_at)
                        AS SELECT id, cents FROM purchases WHERE cents >= 10000""");
            });

            sessions.inTransaction(session -> {
                session.persist(new Purchase(1, 500));
                session.persist(new Purchase(2, 25_000));
                session.flush();
                execute(session, "REFRESH INCREMENTAL TABLE large_purchases");
            });

            return sessions
                    .fromSession(session -> session.createSelectionQuery("from LargePurchase", LargePurchase.class)
                            .list())
                    .stream()
                    .map(large -> "Purchase %d is large: %d cents.".formatted(large.id, large.cents))
                    .toList();
        }
    }

    private static void execute(Session session, String sql) {
        session.createNativeMutationQuery(sql).executeUpdate();
    }
}

package org.incrementaljdbc.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class StarterTest {
    private final String schema = "starter_" + System.nanoTime();
    private final String realUrl = Objects.requireNonNull(System.getenv("INCREMENTAL_POSTGRES_URL"), "Use scripts/test")
            + "&currentSchema=" + schema;
    private final String url = realUrl.replace("jdbc:", "jdbc:incremental:");

    /** Its reads go around the driver, so that they refresh nothing. */
    private final JdbcTemplate real = new JdbcTemplate(new DriverManagerDataSource(realUrl));

    private final JdbcTemplate ours = new JdbcTemplate(new DriverManagerDataSource(url));
    private final ApplicationContextRunner bare = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(
                    DataSourceAutoConfiguration.class, DataSourceSetup.class, IncrementalAutoConfiguration.class))
            .withPropertyValues("spring.datasource.url=" + url);
    private final ApplicationContextRunner application = bare.withBean(SimpleMeterRegistry.class);

    @BeforeEach
    void createTables() {
        real.execute("CREATE SCHEMA " + schema);
        real.execute("CREATE TABLE orders (id int PRIMARY KEY, amount int); INSERT INTO orders VALUES (1, 10)");
        ours.execute("CREATE INCREMENTAL TABLE shares AS SELECT id, 100 / amount AS n FROM orders");
        ours.execute(
                "CREATE INCREMENTAL TABLE total WITH (target_lag = '2 seconds') AS SELECT sum(n) AS n FROM shares");
    }

    @AfterEach
    void dropTables() {
        real.execute("DROP SCHEMA " + schema + " CASCADE");
    }

    @Test
    void twoInstancesKeepAPipelineFreshWhateverTheirPoolsCommit() {
        application.run(first -> application
                .withPropertyValues("spring.datasource.hikari.auto-commit=false")
                .run(second -> {
                    real.execute("INSERT INTO orders VALUES (2, 5)");

                    eventually(() -> assertThat(total()).isEqualTo(30));
                    eventually(() -> assertThat(count(first, "incremental.refresh.rows", "shares")
                                    + count(second, "incremental.refresh.rows", "shares"))
                            .isEqualTo(1));
                    assertThat(count(first, "incremental.refresh.failures", "total"))
                            .isZero();
                    assertThat(count(second, "incremental.refresh.failures", "total"))
                            .isZero();
                }));
    }

    @Test
    void aFailureShowsInTheHealthAndMetersUntilItsCauseHasGone() {
        application.run(context -> {
            real.execute("INSERT INTO orders VALUES (2, 0)");

            eventually(() -> assertThat(count(context, "incremental.refresh.failures", "total"))
                    .isPositive());
            assertThat(health(context).getStatus()).isEqualTo(Status.DOWN);
            assertThat(health(context).getDetails()).containsEntry("shares", "failed");

            real.execute("UPDATE orders SET amount = 50 WHERE id = 2");

            eventually(() -> assertThat(total()).isEqualTo(12));
            eventually(() -> assertThat(health(context).getStatus()).isEqualTo(Status.UP));
            MeterRegistry meters = context.getBean(MeterRegistry.class);
            eventually(() -> assertThat(meters.find("incremental.refresh")
                            .tag("table", "total")
                            .timers())
                    .isNotEmpty());
            assertThat(meters.get("incremental.table.age")
                            .tag("table", "total")
                            .gauge()
                            .value())
                    .isNotNegative();
        });
    }

    @Test
    void withNoBackgroundRefreshATableFallsOverdue() {
        application.withPropertyValues("incremental.background-refresh=false").run(context -> {
            real.execute("INSERT INTO orders VALUES (2, 5)");

            eventually(() -> assertThat(health(context).getDetails()).isEqualTo(Map.of("total", "overdue")));
            assertThat(total()).isEqualTo(10);
        });
    }

    @Test
    void needsNeitherMicrometerNorActuatorAndEndsWithTheApplication() {
        bare.withClassLoader(new FilteredClassLoader(MeterRegistry.class, HealthIndicator.class))
                .run(context -> {
                    real.execute("DELETE FROM orders; INSERT INTO orders VALUES (2, 5)");

                    eventually(() -> assertThat(total()).isEqualTo(20));
                });

        assertThat(Thread.getAllStackTraces().keySet())
                .extracting(Thread::getName)
                .doesNotContain("incremental-refresh");
    }

    @Test
    void doesNothingUnderAnotherUrl() {
        application
                .withPropertyValues("spring.datasource.url=" + realUrl)
                .run(context -> assertThat(context)
                        .doesNotHaveBean(BackgroundRefresh.class)
                        .doesNotHaveBean(HealthIndicator.class));
    }

    private Integer total() {
        return real.queryForObject("SELECT n FROM total", Integer.class);
    }

    private static double count(ApplicationContext context, String meter, String table) {
        return context.getBean(MeterRegistry.class)
                .counter(meter, "table", table)
                .count();
    }

    private static Health health(ApplicationContext context) {
        return context.getBean(HealthIndicator.class).health();
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(assertion);
    }
}

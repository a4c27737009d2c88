package org.incrementaljdbc.examples.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.ConfigurableApplicationContext;

class SpringBootExampleTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static ConfigurableApplicationContext start(String... more) {
        String realUrl = Objects.requireNonNull(System.getenv("INCREMENTAL_POSTGRES_URL"), "Use scripts/test");
        String schema = "spring_example_" + System.nanoTime();
        Stream<String> settings = Stream.of(
                "--spring.datasource.url=" + realUrl.replace("jdbc:", "jdbc:incremental:") + "&currentSchema=" + schema,
                "--spring.flyway.schemas=" + schema);
        return SpringApplication.run(
                SpringBootExample.class,
                Stream.concat(settings, Stream.of(more)).toArray(String[]::new));
    }

    @Test
    void aTransactionalReadIsServedWithinTheLag() {
        try (ConfigurableApplicationContext context =
                start("--incremental.background-refresh=false", "--spring.datasource.hikari.maximum-pool-size=2")) {
            Shop shop = context.getBean(Shop.class);
            shop.order("bo", 250);

            await().atMost(PATIENCE).until(() -> shop.revenueOf("bo").cents == 750);
            assertThat(shop.orderAndTotal("bo", 50)).hasToString("bo: 3 orders, 800 cents");
        }
    }

    @Test
    void theStarterRefreshesWithNoRead() {
        try (ConfigurableApplicationContext context = start()) {
            context.getBean(Shop.class).order("cy", 100);

            MeterRegistry meters = context.getBean(MeterRegistry.class);
            await().atMost(PATIENCE)
                    .until(() -> meters.find("incremental.refresh.rows").counters().stream()
                            .anyMatch(rows -> rows.count() == 1));
            HealthIndicator health = context.getBean("incrementalHealthIndicator", HealthIndicator.class);
            await().atMost(PATIENCE).until(() -> health.health().getStatus().equals(Status.UP));
        }
    }
}

package org.incrementaljdbc.examples.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class SpringBootExampleTest {

    @Test
    void theNewOrderJoinsTheMigratedOne() {
        String realUrl = Objects.requireNonNull(System.getenv("INCREMENTAL_POSTGRES_URL"), "Use scripts/test");
        String schema = "spring_example_" + System.nanoTime();

        List<String> openItems = SpringBootExample.run(
                "--spring.datasource.url=" + realUrl.replace("jdbc:", "jdbc:incremental:") + "&currentSchema=" + schema,
                "--spring.flyway.schemas=" + schema);

        assertThat(openItems).containsExactly("kettle", "mug");
    }
}

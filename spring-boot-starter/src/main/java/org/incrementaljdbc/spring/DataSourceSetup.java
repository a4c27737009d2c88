package org.incrementaljdbc.spring;

import org.incrementaljdbc.IncrementalDataSource;
import org.incrementaljdbc.IncrementalDriver;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabase;

/** Sees that the data source goes through the driver, also in tests such as {@code @DataJpaTest} that load little else. */
@AutoConfiguration
public final class DataSourceSetup {
    DataSourceSetup() {}

    @Bean
    static BeanPostProcessor incrementalDataSourceSetup() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                // Spring Boot tells the driver only from the URLs that it knows.
                if (bean instanceof DataSourceProperties properties
                        && properties.getDriverClassName() == null
                        && new IncrementalDriver().acceptsURL(properties.getUrl())) {
                    properties.setDriverClassName(IncrementalDriver.class.getName());
                }
                return bean instanceof EmbeddedDatabase database ? new Embedded(database) : bean;
            }
        };
    }

    /** A test's own database, which has no URL that one could change. */
    private static final class Embedded extends DelegatingDataSource implements EmbeddedDatabase {
        private final EmbeddedDatabase database;

        Embedded(EmbeddedDatabase database) {
            super(new IncrementalDataSource(database));
            this.database = database;
        }

        @Override
        public void shutdown() {
            database.shutdown();
        }
    }
}

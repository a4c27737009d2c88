package org.incrementaljdbc.spring;

import io.micrometer.core.instrument.MeterRegistry;
import javax.sql.DataSource;
import org.incrementaljdbc.IncrementalDriver;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Keeps tables within their {@code target_lag} in the background, and adds meters and a health indicator
 * where the application has Micrometer and Actuator. Under any other URL it does nothing.
 */
@AutoConfiguration(after = DataSourceAutoConfiguration.class)
@Conditional(IncrementalAutoConfiguration.OnIncrementalUrl.class)
@ConditionalOnSingleCandidate(DataSource.class)
public final class IncrementalAutoConfiguration {

    @Bean
    @ConditionalOnBooleanProperty(name = "incremental.background-refresh", matchIfMissing = true)
    BackgroundRefresh incrementalBackgroundRefresh(DataSource dataSource, ObjectProvider<RefreshListener> listeners) {
        return new BackgroundRefresh(dataSource, listeners.stream().toList());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    static class Meters {
        @Bean
        RefreshListener incrementalMeters(ObjectProvider<MeterRegistry> registry) {
            MeterRegistry meters = registry.getIfUnique();
            return meters == null ? new RefreshListener() {} : new RefreshMeters(meters);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    @ConditionalOnBooleanProperty(name = "management.health.incremental.enabled", matchIfMissing = true)
    static class Health {
        @Bean
        HealthIndicator incrementalHealthIndicator(DataSource dataSource) {
            return new TableHealth(dataSource);
        }
    }

    static final class OnIncrementalUrl implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return new IncrementalDriver()
                    .acceptsURL(context.getEnvironment().getProperty("spring.datasource.url", ""));
        }
    }
}

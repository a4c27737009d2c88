package org.incrementaljdbc.spring;

import io.micrometer.core.instrument.MeterRegistry;
import javax.sql.DataSource;
import org.incrementaljdbc.IncrementalDriver;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Names the driver class, keeps tables within their {@code target_lag} in the background, and adds meters and a health indicator
 * where the application has Micrometer and Actuator. Under any other URL it does nothing.
 */
@AutoConfiguration(after = DataSourceAutoConfiguration.class)
@Conditional(IncrementalAutoConfiguration.OnIncrementalUrl.class)
@ConditionalOnSingleCandidate(DataSource.class)
public final class IncrementalAutoConfiguration {

    /** Spring Boot tells the driver only from the URLs that it knows. */
    @Bean
    static BeanPostProcessor incrementalDriverClassName() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof DataSourceProperties properties
                        && properties.getDriverClassName() == null
                        && isIncremental(String.valueOf(properties.getUrl()))) {
                    properties.setDriverClassName(IncrementalDriver.class.getName());
                }
                return bean;
            }
        };
    }

    @Bean
    @ConditionalOnBooleanProperty(name = "incremental.background-refresh", matchIfMissing = true)
    BackgroundRefresh incrementalBackgroundRefresh(DataSource dataSource, ObjectProvider<RefreshListener> listeners) {
        return new BackgroundRefresh(dataSource, listeners.stream().toList());
    }

    private static boolean isIncremental(String url) {
        return url.startsWith("jdbc:incremental:");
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
            return isIncremental(context.getEnvironment().getProperty("spring.datasource.url", ""));
        }
    }
}

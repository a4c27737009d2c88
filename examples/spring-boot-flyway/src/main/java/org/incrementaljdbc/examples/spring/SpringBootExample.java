package org.incrementaljdbc.examples.spring;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Migrates an empty PostgreSQL database and places an order. Run it with {@code scripts/example spring-boot-flyway}. */
@SpringBootApplication
public class SpringBootExample {

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(SpringBootExample.class, arguments)) {
            Shop shop = context.getBean(Shop.class);
            System.out.println("Before: " + shop.revenueOf("bo"));
            System.out.println("After:  " + shop.orderAndTotal("bo", 250));
        }
    }
}

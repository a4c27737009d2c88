package org.incrementaljdbc.examples.spring;

import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Migrates an empty PostgreSQL database and places an order. Run it with {@code scripts/example spring-boot-flyway}. */
@SpringBootApplication
public class SpringBootExample {

    public static void main(String[] arguments) {
        System.out.println("Open orders: " + run(arguments));
    }

    static List<String> run(String... arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(SpringBootExample.class, arguments)) {
            Orders orders = context.getBean(Orders.class);
            orders.place("mug");
            return orders.openItems();
        }
    }
}

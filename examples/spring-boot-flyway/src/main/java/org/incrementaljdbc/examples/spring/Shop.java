package org.incrementaljdbc.examples.spring;

import jakarta.persistence.EntityManager;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Shop {
    private final Purchases purchases;
    private final Revenues revenues;
    private final EntityManager entities;

    Shop(Purchases purchases, Revenues revenues, EntityManager entities) {
        this.entities = entities;
        this.purchases = purchases;
        this.revenues = revenues;
    }

    /** The revenue follows within its lag. */
    @Transactional
    void order(String customer, long cents) {
        purchases.save(new Purchase(customer, cents));
    }

    /** The order and the new revenue commit together, or not at all. */
    @Transactional
    Revenue orderAndTotal(String customer, long cents) {
        order(customer, cents);
        entities.createNativeQuery("REFRESH INCREMENTAL TABLE revenue").executeUpdate();
        return revenueOf(customer);
    }

    @Transactional(readOnly = true)
    Revenue revenueOf(String customer) {
        return revenues.findById(customer).orElseThrow();
    }
}

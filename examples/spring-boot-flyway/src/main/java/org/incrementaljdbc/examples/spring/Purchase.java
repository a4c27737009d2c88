package org.incrementaljdbc.examples.spring;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "orders")
class Purchase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    @Nullable
    Long id;

    String customer = "";
    long cents;

    protected Purchase() {}

    Purchase(String customer, long cents) {
        this.customer = customer;
        this.cents = cents;
    }
}

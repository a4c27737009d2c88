package org.incrementaljdbc.examples.spring;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.Immutable;

/** A row of the incremental table, which is mapped like any other. */
@Entity
@Immutable
class Revenue {
    @Id
    String customer = "";

    long orders;
    long cents;

    @Override
    public String toString() {
        return "%s: %d orders, %d cents".formatted(customer, orders, cents);
    }
}

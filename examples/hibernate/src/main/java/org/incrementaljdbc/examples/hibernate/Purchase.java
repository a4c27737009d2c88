package org.incrementaljdbc.examples.hibernate;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

/** A row of the source table. */
@Entity
@Table(name = "purchases")
class Purchase {
    @Id
    long id;

    long cents;

    @Column(name = "updated_at")
    Instant updatedAt = Instant.now();

    Purchase() {}

    Purchase(long id, long cents) {
        this.id = id;
        this.cents = cents;
    }
}

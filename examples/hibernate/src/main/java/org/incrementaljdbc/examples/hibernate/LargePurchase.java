package org.incrementaljdbc.examples.hibernate;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

/** A row of the incremental table. Only a refresh writes these. */
@Entity
@Immutable
@Table(name = "large_purchases")
class LargePurchase {
    @Id
    long id;

    long cents;
}

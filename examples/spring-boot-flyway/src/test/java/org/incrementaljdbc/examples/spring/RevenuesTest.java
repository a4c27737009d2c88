package org.incrementaljdbc.examples.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.RepeatedTest;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;

/** It runs the same migrations on H2, with no setting of its own. */
@DataJpaTest(showSql = false)
class RevenuesTest {
    @Autowired
    Purchases purchases;

    @Autowired
    Revenues revenues;

    @RepeatedTest(2)
    void aRefreshSeesTheTestsRowsAndIsRolledBackWithThem() {
        purchases.save(new Purchase("ada", 100));

        revenues.refresh();

        assertThat(revenues.findById("ada").orElseThrow()).hasToString("ada: 3 orders, 2100 cents");
    }
}

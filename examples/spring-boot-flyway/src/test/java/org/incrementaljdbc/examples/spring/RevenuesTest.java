package org.incrementaljdbc.examples.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.RepeatedTest;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.context.annotation.Import;

/** It runs the same migrations on H2, with no setting of its own. */
@DataJpaTest(showSql = false)
@Import(Shop.class)
class RevenuesTest {
    @Autowired
    Shop shop;

    @RepeatedTest(2)
    void aRefreshSeesTheTestsRowsAndIsRolledBackWithThem() {
        assertThat(shop.orderAndTotal("ada", 100)).hasToString("ada: 3 orders, 2100 cents");
    }
}

package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.table;

import java.sql.SQLException;
import java.util.List;
import org.jooq.CloseableDSLContext;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class JooqTest extends ShopTestBase {

    @Test
    void worksByUrlAlone() throws SQLException {
        try (CloseableDSLContext jooq = DSL.using(url)) {
            assertThat(jooq.dialect()).isEqualTo(SQLDialect.POSTGRES);
            assertThat(jooq.execute(CREATE)).isEqualTo(2);

            jooq.transaction(transaction -> {
                Long id = transaction
                        .dsl()
                        .insertInto(table("orders"), field("status"))
                        .values("new")
                        .returningResult(field("id", Long.class))
                        .fetchSingle()
                        .value1();
                assertThat(id).isEqualTo(4);
                assertThat(transaction.dsl().fetchSingle(REFRESH).get("rows_inserted"))
                        .isEqualTo(1L);
            });

            assertThat(jooq.fetchMany(ADD_ORDER + "; " + REFRESH + "; TABLE open_orders"))
                    .extracting(List::size)
                    .containsExactly(1, 4);
            assertThat(jooq.meta()
                            .getSchemas(schema)
                            .get(0)
                            .getTable("open_orders")
                            .fields())
                    .hasSize(3);
        }
        assertFresh(4);
    }
}

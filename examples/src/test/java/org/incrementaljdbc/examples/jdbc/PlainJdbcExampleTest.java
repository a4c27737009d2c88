package org.incrementaljdbc.examples.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PlainJdbcExampleTest {

    @Test
    void writesOnlyTheThreeChangedRows() throws SQLException {
        assertThat(PlainJdbcExample.run("jdbc:incremental:duckdb:"))
                .isEqualTo("The refresh inserted 1, updated 1 and deleted 1.");
    }
}

package org.incrementaljdbc.examples.quickstart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.SQLException;
import org.incrementaljdbc.workload.LocalDatabase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QuickstartTest {
    @ParameterizedTest
    @EnumSource
    void showsAnIncrementalRefreshItsSqlAndARebuild(LocalDatabase database) throws SQLException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();

        Quickstart.run(database.url(), 10_000, true, new PrintStream(output, true, UTF_8));

        assertThat(output.toString(UTF_8))
                .containsPattern("fct_orders +incremental +[1-9] +[1-9] +0 ")
                .containsSubsequence(
                        "> CREATE",
                        "> REFRESH",
                        "> EXPLAIN",
                        "FROM",
                        "orders changed",
                        "> VERIFY",
                        "No row is missing");
    }
}

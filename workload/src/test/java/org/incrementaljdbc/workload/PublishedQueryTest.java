package org.incrementaljdbc.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishedQueryTest {
    private static final PublishedQuery TOP = new PublishedQuery("top", "SELECT id FROM s ORDER BY place LIMIT 3");

    @ParameterizedTest
    @CsvSource({
        "1 2 3, true",
        "1 2 4, true",
        "1 3 4, true",
        "2 3 4, false",
        "1 2 5, false",
        "1 2, false",
        "1 2 2, false"
    })
    void onlyRowsThatTieAtTheLimitMayStandForEachOther(String ids, boolean right) throws SQLException {
        try (Sandbox sandbox = Sandbox.open(LocalDatabase.DUCKDB.url())) {
            sandbox.execute("CREATE TABLE s AS FROM (VALUES (1, 1), (2, 2), (3, 2), (4, 2), (5, 3)) v(id, place)");
            sandbox.execute("CREATE TABLE t AS SELECT unnest([" + ids.replace(' ', ',') + "]) AS id");

            assertThat(catchThrowable(() -> TOP.check(sandbox, "t")) == null).isEqualTo(right);
        }
    }
}

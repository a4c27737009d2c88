package org.incrementaljdbc.dialect.trino;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TrinoTypesTest {
    @Test
    void aTypeIsTheOneThatIcebergStores() {
        assertThat(TrinoTypes.of("map(smallint, array(varchar(9)))").sql()).isEqualTo("map(integer,array(varchar))");
        assertThat(TrinoTypes.of("timestamp(3) with time zone").sql()).isEqualTo("timestamp(6) with time zone");
    }

    @Test
    void fieldsAreQuotedOnceWhateverTheVersion() {
        String stored = "row(\"a b\" integer,\"smallint\" varchar)";
        assertThat(TrinoTypes.of("row(a b tinyint, smallint varchar(3))").sql()).isEqualTo(stored);
        assertThat(TrinoTypes.of("row(\"a b\" tinyint, \"smallint\" varchar(3))")
                        .sql())
                .isEqualTo(stored);
        assertThat(TrinoTypes.of("row(\"a, \"\"b\"\")\" date)").sql()).isEqualTo("row(\"a, \"\"b\"\")\" date)");
    }

    @Test
    void aFieldNameNeverBecomesSql() {
        assertThat(TrinoTypes.of("row(a integer)) OR (x integer)").sql()).startsWith("\"");
    }

    @Test
    void onlyTheTypeCharCounts() {
        assertThat(TrinoTypes.isAltered(TrinoTypes.of("array(char(3))"))).isTrue();
        assertThat(TrinoTypes.isAltered(TrinoTypes.of("row(\"char(3)\" varchar(3))")))
                .isFalse();
    }
}

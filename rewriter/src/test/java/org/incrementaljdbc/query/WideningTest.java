package org.incrementaljdbc.query;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WideningTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            varchar(8)               | varchar(16)
            varchar(8)               | text
            varchar(8)[]             | _text
            varchar(8) COLLATE a_bin | mediumtext COLLATE a_bin
            int4                     | int8
            int8                     | numeric
            int unsigned             | bigint
            UINTEGER                 | BIGINT
            INTEGER[]                | HUGEINT[]
            int                      | decimal(12,2)
            numeric(8,2)             | numeric(10,4)
            real                     | double
            datetime                 | datetime(3)
            timestamptz(0)           | timestamptz(3)
            enum('a')                | enum('a','b')
            """)
    void theSecondIsWider(String narrow, String wide) {
        assertThat(widens(narrow, wide)).isTrue();
        assertThat(widens(wide, narrow)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            numeric(8,2)             | numeric(8,4)
            int                      | int unsigned
            int8                     | float8
            int4                     | text
            int4                     | _int8
            date                     | timestamp
            timestamp                | timestamptz
            bit(1)                   | bit(8)
            varchar(8) COLLATE a_bin | varchar(16) COLLATE b_bin
            """)
    void neitherIsWider(String one, String other) {
        assertThat(widens(one, other)).isFalse();
        assertThat(widens(other, one)).isFalse();
    }

    private static boolean widens(String from, String to) {
        return Widening.widens(new SqlType(from, "", SqlType.Kind.OTHER), new SqlType(to, "", SqlType.Kind.OTHER));
    }
}

package org.incrementaljdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The limits on a statement's size and depth hold in a small heap, and only for our statements. */
@Tag("slow")
class LimitsTest {
    private static final int NEARLY_A_MEGABYTE = 1_000_000;
    private static final String CREATE = "CREATE INCREMENTAL TABLE t AS SELECT ";

    @Test
    void inputPastTheLimitsIsRefusedInAHeapOf128Megabytes() {
        assertThat(Programs.run(Programs.java("128m", LimitsTest.class))).endsWith("the connection still works: 1\n");
    }

    public static void main(String[] arguments) {
        try (Client db = Client.of("jdbc:incremental:duckdb:")) {
            for (String piece : List.of("1+", "(", "é", "'", "/*", "{{", "{% ", "?,")) {
                db.refuses(
                        CREATE + piece.repeat(20_000_000 / piece.length()) + "x".repeat(2 * NEARLY_A_MEGABYTE), "1 MB");
            }
            db.refuses("DEFINE DATASET d AS SELECT " + "1+".repeat(10_000_000) + "1 END", "1 MB");
            db.refuses("IMPORT SOURCE s WITH (" + "1+".repeat(10_000_000) + "1)", "1 MB");
            for (String opener : List.of("(", "[", "f(", "(SELECT ")) {
                db.refuses(CREATE + opener.repeat(NEARLY_A_MEGABYTE / opener.length()), "200 deep");
            }
            db.refuses(CREATE + "1+".repeat(NEARLY_A_MEGABYTE / 2) + "(".repeat(201), "200 deep");
            db.assertRows("SELECT length('" + "; DROP INCREMENTAL TABLE t".repeat(200_000) + "')", "5200000");
            System.out.println("the connection still works: " + db.value("SELECT 1"));
        }
    }
}

package org.incrementaljdbc.upgrade;

import java.nio.file.Path;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.Tag;

/** The same tables from a build before the first release, which stored no history and fewer settings. */
@OnlyOn({"postgresql", "duckdb"})
@Tag("slow")
class EarlyFormatOneTest extends FormatOneTest {
    @Override
    Path dumps() {
        return FIXTURE;
    }

    @Override
    boolean hasHistory() {
        return false;
    }
}

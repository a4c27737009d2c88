package org.incrementaljdbc.upgrade;

import java.nio.file.Path;
import org.incrementaljdbc.testing.OnlyOn;

/** The same tables from a build before the first release, which stored no history and fewer settings. */
@OnlyOn({"postgresql", "duckdb"})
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

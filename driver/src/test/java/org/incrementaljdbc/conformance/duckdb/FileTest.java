package org.incrementaljdbc.conformance.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.junit.jupiter.api.io.TempDir;

/** Parquet and CSV files as sources. */
@OnlyOn("duckdb")
class FileTest extends EngineTestBase {
    private static final String KEEPING = "WITH (watermark = ts, deletes = 'keep', source_key = id)";

    @TempDir
    Path folder;

    record Landing(String format, String item) {}

    static List<Landing> items() {
        return List.of(
                new Landing("parquet", "'%s/*.parquet'"),
                new Landing("parquet", "read_parquet('%s/*.parquet', union_by_name = true) AS f"),
                new Landing("csv", "read_csv(['%s/*.csv'], header = true)"));
    }

    @EngineTest(cases = "items")
    void aWatermarkFollowsNewFilesAndKeepsTheRowsOfPurgedOnes(Landing files) throws IOException {
        write("a", files, "(1, 10, :day1), (2, 20, :day1)");
        String from = " FROM " + files.item().formatted(folder);
        db.run(
                "CREATE VIEW landed AS SELECT *" + from,
                "CREATE INCREMENTAL TABLE total " + KEEPING + " AS SELECT sum(n) AS n FROM landed");
        create("WITH (watermark = ts, deletes = 'keep', unique_key = id)", "SELECT id, n" + from);
        write("b", files, "(3, 30, :day9)");
        Files.delete(folder.resolve("a." + files.format()));

        refresh().isIncremental().wrote(1, 0, 0);
        db.refresh("total").isIncremental();
        assertTable("1,10", "2,20", "3,30");
        db.assertRows("SELECT n FROM total", "60");
    }

    static List<String> exactOptions() {
        return List.of("", "WITH (watermark = ts, unique_key = id)");
    }

    @EngineTest(cases = "exactOptions")
    void otherwiseTheTableFollowsTheFilesExactly(String options) {
        Landing files = items().get(0);
        write("a", files, "(1, 10, :day1), (2, 20, :day1)");
        create(options, "SELECT id, n FROM " + files.item().formatted(folder));
        write("a", files, "(2, 21, :day1)");

        refreshExactly();
    }

    private void write(String name, Landing files, String rows) {
        db.run("COPY (FROM (VALUES %s) AS v (id, n, ts)) TO '%s'"
                .formatted(rows, folder.resolve(name + "." + files.format())));
    }
}

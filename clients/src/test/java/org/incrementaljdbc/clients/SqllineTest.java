package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlline.SqlLine;

class SqllineTest extends ShopTestBase {

    @ParameterizedTest
    @ValueSource(strings = {"table", "csv", "json"})
    void runsAScriptAndPrintsTheReport(String format, @TempDir Path directory) throws IOException, SQLException {
        Path script = directory.resolve("script.sql");
        Files.writeString(script, String.join(";\n", CREATE, ADD_ORDER, REFRESH, "!columns open_orders\n"));
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        SqlLine sqlline = new SqlLine();
        sqlline.setOutputStream(screen);
        sqlline.setErrorStream(screen);

        SqlLine.Status status = sqlline.begin(
                new String[] {
                    "-u",
                    url,
                    "-n",
                    "postgres",
                    "-p",
                    "",
                    "--maxWidth=400",
                    "--outputFormat=" + format,
                    "--run=" + script
                },
                InputStream.nullInputStream(),
                false);

        String output = screen.toString(StandardCharsets.UTF_8);
        assertThat(status).as(output).isEqualTo(SqlLine.Status.OK);
        assertThat(output).contains("2 rows affected", "rows_inserted", "timestamptz");
        assertFresh(3);
    }
}

package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** Runs an application under the agent, which prints its spans and sends nothing. */
class OpenTelemetryTest extends ShopTestBase {
    static final class Application {
        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection(arguments[0]);
                    Statement plain = connection.createStatement();
                    PreparedStatement prepared = connection.prepareStatement("SELECT status FROM orders")) {
                plain.execute("SELECT id FROM orders");
                prepared.execute();
            }
        }
    }

    @Test
    void anOrdinaryQuerysSpanNamesTheRealDatabase() throws IOException, InterruptedException {
        Process application = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-javaagent:target/opentelemetry-javaagent.jar",
                        "-Dotel.traces.exporter=console",
                        "-Dotel.metrics.exporter=none",
                        "-Dotel.logs.exporter=none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Application.class.getName(),
                        url)
                .redirectErrorStream(true)
                .start();
        String output = new String(application.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(application.waitFor()).as(output).isZero();
        assertThat(output.lines().filter(line -> line.contains(" FROM orders")))
                .hasSize(2)
                .allMatch(span -> span.matches(".*db\\.system(\\.name)?=postgresql.*"))
                .allMatch(span -> span.matches(".*db\\.name(space)?=postgres.*"))
                .allMatch(span -> span.contains("server.address=127.0.0.1"));
    }
}

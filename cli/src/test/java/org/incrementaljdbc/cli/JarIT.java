package org.incrementaljdbc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The finished jar as a process: under cron's locale, on a terminal, and beside a server that restarts. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs util-linux's script for a terminal")
@Tag("slow")
class JarIT extends ShellTestBase {
    private static final String INCREMENTAL = "exec '" + System.getProperty("java.home")
            + "/bin/java' -Xmx64m -XX:TieredStopAtLevel=1 -jar target/incremental.jar ";

    private final List<Process> processes = new ArrayList<>();

    private record Job(Process process, Path log) {
        String output() {
            try {
                return new String(Files.readAllBytes(log), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        Job await(String text) throws InterruptedException {
            Shell.await(() -> output().contains(text), this::output);
            return this;
        }

        Job type(String keys) throws IOException {
            process.getOutputStream().write(keys.getBytes(UTF_8));
            process.getOutputStream().flush();
            return this;
        }

        String expect(int status) throws InterruptedException {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).as(this::output).isTrue();
            assertThat(process.exitValue()).as(this::output).isEqualTo(status);
            return output();
        }
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroy);
    }

    @Test
    void duckDbIsInsideAndAnotherDriverCanBeAdded() throws Exception {
        String script = file("city.sql", "SELECT 'Zürich' AS city");
        String h2 = org.h2.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();

        assertThat(start("LC_ALL=C " + INCREMENTAL + "run --url jdbc:duckdb: " + file("all.sql", PIPELINE) + " "
                                + script)
                        .expect(0))
                .contains("a_total", "Zürich");
        assertThat(start(INCREMENTAL + "run --url jdbc:h2:mem: " + script).expect(2))
                .contains("--driver");
        assertThat(start(INCREMENTAL + "run --url jdbc:h2:mem: --driver " + h2 + " " + script)
                        .expect(0))
                .contains("Zürich");
    }

    @Test
    void aTerminalShowsABarAndCtrlCRollsBack() throws Exception {
        Shell shell = pipeline(Engine.POSTGRESQL);
        shell.sql("DELETE FROM orders");
        try (Connection blocker = DriverManager.getConnection(shell.url);
                Statement statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("LOCK TABLE a_total IN SHARE MODE");

            Job refresh = onTerminal(INCREMENTAL + "refresh --url " + shell.url)
                    .await("[============>           ] 1/2 tables");

            assertThat(refresh.type("\u0003").expect(130)).contains("error: stopped on request");
        }
        assertThat(shell.value("SELECT v FROM a_total")).isEqualTo("30");
    }

    @Test
    void sigtermEndsAWatchWellAndCutsAScriptShort() throws Exception {
        Path temporary = Files.createDirectory(directory.resolve("temporary"));
        String inTemporary = INCREMENTAL.replace("-jar", "-Djava.io.tmpdir=" + temporary + " -jar");
        Job watch = start(inTemporary + "watch --url " + pipeline(Engine.DUCKDB).url)
                .await("waiting for a table");
        String endless = file("endless.sql", "SELECT 'begun'; SELECT pg_sleep(600)");
        Job script = start(INCREMENTAL + "run --url " + shell(Engine.POSTGRESQL).url + " " + endless)
                .await("begun");

        watch.process().destroy();
        script.process().destroy();

        assertThat(watch.expect(0)).contains(" stopped");
        assertThat(temporary).isEmptyDirectory();
        assertThat(script.expect(143)).contains("stopped on request");
    }

    @Test
    void aPasswordIsAskedForOnceAndAWatchOutlivesARestart() throws Exception {
        // The server lives until its script's input ends.
        Job server = start("""
                exec ../scripts/with-postgres bash -c '
                  "$PG_BIN/psql" -qc "CREATE ROLE ann LOGIN PASSWORD \\$\\$s3cret\\$\\$; GRANT ALL ON SCHEMA public TO ann"
                  data=$("$PG_BIN/psql" -Atc "SHOW data_directory")
                  sed -i "1i host all ann 127.0.0.1/32 scram-sha-256" "$data/pg_hba.conf"
                  "$PG_BIN/psql" -Atc "SELECT pg_reload_conf()"
                  echo "port=$PGPORT up"
                  read -r && cd / || exit
                  ((EUID == 0)) && owner="runuser -u nobody --"
                  $owner "$PG_BIN/pg_ctl" restart -w -m fast -D "$data" -l "$data/../log" && echo restarted && read -r'""");
        String port = server.await(" up").output().replaceAll("(?s).*port=(\\d+).*", "$1");
        String login = " --user ann --url jdbc:postgresql://127.0.0.1:" + port + "/postgres ";
        String withPassword = "INCREMENTAL_PASSWORD=s3cret " + INCREMENTAL;

        assertThat(start(INCREMENTAL + "status" + login).expect(3)).contains("INCREMENTAL_PASSWORD");
        start(withPassword + "run" + login + file("pipeline.sql", PIPELINE)).expect(0);
        start(INCREMENTAL + "status --url postgres://ann:s%33cret@127.0.0.1:" + port + "/postgres")
                .expect(0);
        Job watch = onTerminal(INCREMENTAL + "watch --lag 1s" + login)
                .await("Password: ")
                .type("s3cret\n")
                .await("a_total: incremental");
        server.type("\n").await("restarted");
        start(withPassword + "run" + login + file("delete.sql", "DELETE FROM orders"))
                .expect(0);

        assertThat(watch.await("2 deleted").type("\u0003").expect(0))
                .containsSubsequence("the connection was lost", "connected again", "stopped")
                .containsOnlyOnce("Password")
                .doesNotContain("s3cret");
        server.type("\n").expect(0);
    }

    /** A build in the background ignores Ctrl-C, and its children would inherit that. */
    private Job onTerminal(String command) throws IOException {
        return start("env --default-signal=INT TERM=xterm script -qfec \"" + command + "\" /dev/null");
    }

    private Job start(String command) throws IOException {
        Path log = Files.createTempFile(directory, "job", ".log");
        Process process = new ProcessBuilder("bash", "-c", command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        processes.add(process);
        return new Job(process, log);
    }
}

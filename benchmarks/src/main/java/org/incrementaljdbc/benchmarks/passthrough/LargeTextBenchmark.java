package org.incrementaljdbc.benchmarks.passthrough;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Hands a huge INSERT to H2's {@code addBatch}, which does not read it, so all the time is the wrapper's. */
@State(Scope.Thread)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx512m", "-XX:+UseSerialGC"})
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class LargeTextBenchmark {

    @Param({"5", "50"})
    public int megabytes;

    /** With our words in its values, the text goes through the lexer. */
    @Param({"an ordinary value", "; refresh incremental table t"})
    public String value;

    private Statement statement;
    private String sql;

    @Setup
    public void connect() throws SQLException {
        statement = DriverManager.getConnection("jdbc:incremental:h2:mem:").createStatement();
        String row = "(12345, '" + value + "'), ";
        sql = "INSERT INTO t VALUES " + row.repeat(megabytes * 1_000_000 / row.length()) + "(0, '')";
    }

    @TearDown
    public void close() throws SQLException {
        statement.getConnection().close();
    }

    @Benchmark
    public void pass() throws SQLException {
        statement.addBatch(sql);
        statement.clearBatch();
    }
}

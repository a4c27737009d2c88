package org.incrementaljdbc.proxy;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.incrementaljdbc.syntax.Script;

/** A batch that holds a script. Other entries that follow each other still reach the real driver as one batch. */
final class Batch {

    private interface Segment {
        LongStream execute(ScriptRun run) throws SQLException;
    }

    private record OtherSql(List<String> texts) implements Segment {
        @Override
        public LongStream execute(ScriptRun run) throws SQLException {
            Statement real = run.createStatement();
            for (String text : texts) {
                real.addBatch(text);
            }
            return executeBatch(run, real);
        }
    }

    private final List<Segment> segments = new ArrayList<>();

    /** Starts with the entries that the user's own real statement already holds, if it does. */
    Batch(Statement real, boolean holdsEntries) {
        if (holdsEntries) {
            segments.add(run -> {
                int timeout = real.getQueryTimeout();
                try {
                    return executeBatch(run, real);
                } finally {
                    real.setQueryTimeout(timeout);
                }
            });
        }
    }

    void add(List<Script.Part> script, Call call) {
        segments.add(run -> LongStream.of(run.count(script, call)));
    }

    void add(String otherSql) {
        if (segments.get(segments.size() - 1) instanceof OtherSql last) {
            last.texts().add(otherSql);
        } else {
            segments.add(new OtherSql(new ArrayList<>(Arrays.asList(otherSql))));
        }
    }

    long[] execute(ScriptRun run) throws SQLException {
        LongStream.Builder counts = LongStream.builder();
        try {
            for (Segment segment : segments) {
                segment.execute(run).forEach(counts);
            }
        } catch (SQLException e) {
            throw failure(e, counts);
        }
        return counts.build().toArray();
    }

    private static LongStream executeBatch(ScriptRun run, Statement real) throws SQLException {
        return Arrays.stream(run.watch(real, real::executeBatch)).asLongStream();
    }

    /** JDBC wants the counts of the whole batch so far, and the real driver knows only those of its segment. */
    private static BatchUpdateException failure(SQLException cause, LongStream.Builder counts) {
        if (cause instanceof BatchUpdateException partial && partial.getLargeUpdateCounts() != null) {
            Arrays.stream(partial.getLargeUpdateCounts()).forEach(counts);
        }
        BatchUpdateException failure = new BatchUpdateException(
                cause.getMessage(),
                cause.getSQLState(),
                cause.getErrorCode(),
                counts.build().toArray(),
                cause);
        failure.setNextException(Objects.requireNonNullElse(cause.getNextException(), cause));
        return failure;
    }
}

package org.incrementaljdbc.engine.postgresql;

import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How much of a log a reader has seen: the entries of the transactions that a snapshot shows, and those that the reader's own
 * transaction had written by then. No order of commits is assumed, so a late one is never passed.
 *
 * @param snapshot a {@code pg_snapshot} in which the reader's own transaction counts as running
 * @param own that transaction's id, or 0 if it had none
 * @param batch the last batch of that transaction's entries. Each refresh in it numbers those that are new
 */
record LogPosition(String snapshot, long own, int batch) {
    private static final Pattern SNAPSHOT = Pattern.compile("\\d+:\\d+:[\\d,]*");

    /** With an upper bound, the planner expects few rows and takes the index. */
    private static final String UNSEEN = """
            _xid >= pg_snapshot_xmin(%1$s) AND _xid < '9223372036854775807' AND NOT pg_visible_in_snapshot(_xid, %1$s)
              AND (_xid = %2$s AND _batch <= %3$s) IS NOT TRUE""";

    LogPosition {
        if (!SNAPSHOT.matcher(snapshot).matches()) {
            throw new IllegalArgumentException("not a snapshot: " + snapshot);
        }
    }

    /** The server leaves a transaction out of its own snapshot's list of running ones. */
    static LogPosition of(String snapshot, @Nullable String own, int batch) {
        long id = own == null ? 0 : Long.parseLong(own);
        String[] parts = snapshot.split(":", -1);
        TreeSet<Long> running = Pattern.compile(",")
                .splitAsStream(parts[2])
                .filter(each -> !each.isEmpty())
                .map(Long::valueOf)
                .collect(Collectors.toCollection(TreeSet::new));
        if (id >= Long.parseLong(parts[0]) && id < Long.parseLong(parts[1])) {
            running.add(id);
        }
        String listed = running.stream().map(String::valueOf).collect(Collectors.joining(","));
        return new LogPosition(parts[0] + ":" + parts[1] + ":" + listed, id, batch);
    }

    /** The reverse of {@link #text}. */
    static LogPosition parse(String text) {
        String[] parts = (text + "//").split("/", -1);
        return new LogPosition(parts[0], Long.parseLong(parts[1]), Integer.parseInt(parts[2]));
    }

    /** A condition for the entries after a position that SQL expressions give. */
    static String after(String snapshot, String own, String batch) {
        return UNSEEN.formatted(snapshot, own, batch);
    }

    /** A condition for the entries after this position. */
    String after() {
        return after("'" + snapshot + "'", "'" + own + "'", Integer.toString(batch));
    }

    /** A condition for the entries up to this position. */
    String upTo() {
        return "(pg_visible_in_snapshot(_xid, '%s') OR _xid = '%d' AND _batch <= %d)".formatted(snapshot, own, batch);
    }

    String text() {
        return snapshot + "/" + own + "/" + batch;
    }
}

package org.incrementaljdbc.session;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Carries rows from the thread that reads them to the one that writes them. It holds a few megabytes, or a few very long rows. */
final class RowQueue {
    private static final int BATCH_BYTES = 1 << 19;
    private static final int BYTES_AROUND_A_VALUE = 48;
    private static final List<@Nullable String[]> END = List.of();

    private final BlockingQueue<List<@Nullable String[]>> batches = new ArrayBlockingQueue<>(2);
    private final Runnable check;
    private final LongConsumer progress;
    private List<@Nullable String[]> filling = new ArrayList<>();
    private long filled;

    /** {@code check} throws once the call has been stopped. */
    RowQueue(Runnable check, LongConsumer progress) {
        this.check = check;
        this.progress = progress;
    }

    /** On the reading thread. */
    void fill(Consumer<Consumer<@Nullable String[]>> reader) {
        try {
            reader.accept(this::add);
            if (!filling.isEmpty()) {
                put(filling);
            }
            put(END);
        } catch (RuntimeException | Error e) {
            batches.clear();
            batches.add(END);
            throw e;
        }
    }

    private void add(@Nullable String[] row) {
        filling.add(row);
        for (String value : row) {
            filled += BYTES_AROUND_A_VALUE + (value == null ? 0 : value.length());
        }
        if (filled >= BATCH_BYTES) {
            put(filling);
            filling = new ArrayList<>();
            filled = 0;
        }
    }

    private void put(List<@Nullable String[]> batch) {
        try {
            batches.put(batch);
        } catch (InterruptedException e) {
            throw new DatabaseFailure(new SQLException("nobody takes the rows any more", "57014", e), "");
        }
    }

    /** On the writing thread. {@code confirm} throws if the reader failed, so that an early end is never taken for the true one. */
    Iterator<@Nullable String[]> rows(Runnable confirm) {
        return new Iterator<>() {
            private Iterator<@Nullable String[]> batch = END.iterator();
            private boolean ended;
            private long taken;

            @Override
            public boolean hasNext() {
                if (!batch.hasNext() && !ended) {
                    progress.accept(taken);
                    List<@Nullable String[]> next = take();
                    if (next.isEmpty()) {
                        confirm.run();
                        ended = true;
                    }
                    taken += next.size();
                    batch = next.iterator();
                }
                return batch.hasNext();
            }

            @Override
            public @Nullable String[] next() {
                return batch.next();
            }
        };
    }

    private List<@Nullable String[]> take() {
        List<@Nullable String[]> batch = null;
        while (batch == null) {
            check.run();
            try {
                batch = batches.poll(Remote.GLANCE.toMillis(), TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return batch;
    }
}

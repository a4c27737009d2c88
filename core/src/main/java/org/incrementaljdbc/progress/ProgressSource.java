package org.incrementaljdbc.progress;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a connection of this driver unwraps to, also through a pool.
 *
 * <pre>{@code
 * connection.unwrap(ProgressSource.class).onProgress(progress -> bar.show(progress.done(), progress.total()));
 * }</pre>
 */
public interface ProgressSource {
    /**
     * Sets the connection's one listener, or removes it if null. It is called on the thread that runs the statement, and
     * must not use the connection. What it throws is logged and otherwise ignored.
     */
    void onProgress(@Nullable Consumer<Progress> listener);
}

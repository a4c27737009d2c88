package org.incrementaljdbc.spring;

import java.time.Duration;
import java.util.List;

/** Hears of the background refresh. It keeps Micrometer, which is optional, out of that code. */
interface RefreshListener {
    default void listed(List<TableStatus> tables) {}

    default void refreshed(String table, String mode, Duration took, long rowsWritten) {}

    default void failed(String table) {}
}

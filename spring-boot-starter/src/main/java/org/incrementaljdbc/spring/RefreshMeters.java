package org.incrementaljdbc.spring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.List;

/** Each table's age, and the time, rows and failures of this instance's background refreshes. */
final class RefreshMeters implements RefreshListener {
    private static final String TABLE = "table";

    private final MeterRegistry registry;
    private final MultiGauge ages;

    RefreshMeters(MeterRegistry registry) {
        this.registry = registry;
        ages = MultiGauge.builder("incremental.table.age").baseUnit("seconds").register(registry);
    }

    /** An age goes on growing between looks, so that it also shows a refresh that hangs. */
    @Override
    public void listed(List<TableStatus> tables) {
        long looked = System.nanoTime();
        ages.register(
                tables.stream()
                        .filter(table -> table.lagSeconds().isPresent())
                        .<MultiGauge.Row<?>>map(table -> MultiGauge.Row.of(
                                Tags.of(TABLE, table.name()),
                                () -> table.lagSeconds().orElseThrow() + (System.nanoTime() - looked) / 1e9))
                        .toList(),
                true);
    }

    @Override
    public void refreshed(String table, String mode, Duration took, long rowsWritten) {
        registry.timer("incremental.refresh", TABLE, table, "mode", mode).record(took);
        registry.counter("incremental.refresh.rows", TABLE, table).increment((double) rowsWritten);
    }

    @Override
    public void failed(String table) {
        registry.counter("incremental.refresh.failures", TABLE, table).increment();
    }
}

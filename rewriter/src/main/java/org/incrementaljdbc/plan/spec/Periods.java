package org.incrementaljdbc.plan.spec;

import org.incrementaljdbc.syntax.Lookback;
import org.jspecify.annotations.Nullable;

/**
 * How a microbatch cuts its table into periods.
 *
 * @param eventTime the position of the output column that they go by
 */
public record Periods(
        int eventTime,
        String unit,
        Lookback lookback,
        @Nullable String begin) {}

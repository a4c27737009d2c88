package org.incrementaljdbc.report;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a refresh of many tables did besides failing. It rides on that statement's exception, as a suppressed one. */
public final class PartialReport extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Report report;

    public PartialReport(Report report) {
        super("tables that did not fail: " + report.rows().size(), null, false, false);
        this.report = report;
    }

    public static Optional<Report> of(Throwable failure) {
        return Arrays.stream(failure.getSuppressed())
                .filter(PartialReport.class::isInstance)
                .findFirst()
                .map(partial -> ((PartialReport) partial).report);
    }
}

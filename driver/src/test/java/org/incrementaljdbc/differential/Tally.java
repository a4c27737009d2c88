package org.incrementaljdbc.differential;

import org.incrementaljdbc.testing.Refreshed;

/** What a run of histories covered. */
final class Tally {
    int histories;
    int refused;
    int refreshes;
    int incremental;
    int writing;
    int disturbed;

    void count(Refreshed report) {
        refreshes++;
        incremental += report.wasIncremental() ? 1 : 0;
        writing += report.counts().stream().anyMatch(count -> count > 0) ? 1 : 0;
    }

    @Override
    public String toString() {
        return "%d histories (%d refused a watermark), %d refreshes: %d incremental, %d wrote rows, %d met other writes"
                .formatted(histories, refused, refreshes, incremental, writing, disturbed);
    }
}

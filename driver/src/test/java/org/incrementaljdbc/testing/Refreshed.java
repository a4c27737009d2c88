package org.incrementaljdbc.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The report of a CREATE or REFRESH, with assertions that chain. */
public record Refreshed(String statement, Map<String, String> cells) {
    public String get(String column) {
        assertThat(cells).containsKey(column);
        return cells.get(column);
    }

    public boolean wasIncremental() {
        return get("mode").equals("incremental");
    }

    /** Rows inserted, updated and deleted. */
    public List<Long> counts() {
        return Stream.of("rows_inserted", "rows_updated", "rows_deleted")
                .map(column -> Long.valueOf(get(column)))
                .toList();
    }

    public Refreshed isIncremental() {
        assertThat(get("mode")).as("%s", this).isEqualTo("incremental");
        return this;
    }

    public Refreshed isFull() {
        assertThat(get("mode")).as("%s", this).isEqualTo("full");
        return this;
    }

    public Refreshed because(String pattern) {
        assertThat(get("reason")).as("%s", this).containsPattern("(?is)" + pattern);
        return this;
    }

    public Refreshed wrote(long inserted, long updated, long deleted) {
        assertThat(counts()).as("%s", this).isEqualTo(List.of(inserted, updated, deleted));
        return this;
    }

    public Refreshed wroteNothing() {
        return wrote(0, 0, 0);
    }
}

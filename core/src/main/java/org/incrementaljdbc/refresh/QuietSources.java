package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.input.RecentRows;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.Position;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.TableName;

/**
 * Spares a table that is polled while its sources are quiet a work table at each refresh, and the catalog the dead rows of one.
 * Counting first costs a second read if there are changes after all, so it is tried only where nothing has moved lately.
 */
record QuietSources(Run run, State state) {
    Map<TableName, ReadRange> narrow(List<Source> sources, SourceReads reading) {
        Map<TableName, ReadRange> ranges = new HashMap<>(reading.ranges());
        if (run.writes() && state.history().wroteNothingLast()) {
            for (Source source : sources) {
                ReadRange range = requireNonNull(ranges.get(source.name()));
                if (stoodStill(source, reading)
                        && range.horizon() != null
                        && source.keepsDeleted()
                        && RecentRows.areNone(run.program(), run.executor(), source, range)) {
                    ranges.put(source.name(), range.emptied());
                }
            }
        }
        return ranges;
    }

    private boolean stoodStill(Source source, SourceReads reading) {
        String label = run.helpers().label(source.name());
        Position before = state.positions().get(label);
        return before != null
                && before.high() != null
                && before.high()
                        .equals(requireNonNull(reading.next().get(label)).high());
    }
}

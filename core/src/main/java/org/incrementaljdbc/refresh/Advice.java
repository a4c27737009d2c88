package org.incrementaljdbc.refresh;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.run.Run;

/** What a user could do to make refreshes quicker. */
public final class Advice {
    private Advice() {}

    /** For a source that is read live: each lookup that none of its indexes serves. */
    public static List<String> onLookups(Run run, Source source, List<List<String>> lookups) {
        return lookups.stream()
                .filter(keys -> keys.stream().allMatch(key -> run.tables().lacksIndex(source.name(), key)))
                .map(keys -> "a refresh may scan all of %s. An index would avoid that: CREATE INDEX ON %s (%s)"
                        .formatted(source.name(), run.dialect().quote(source.name()), String.join(", ", keys)))
                .distinct()
                .toList();
    }

    public static Optional<String> onIndex(Run run, Source source) {
        if (source.watermark() != null && source.tracker() instanceof Tracker.Compare) {
            return Optional.of(
                    ("each refresh scans all of %s, since a watermark does not show deletes. To avoid that, state"
                                    + " deletes = 'keep', or tracking = 'change_log' in place of the watermark")
                            .formatted(source.name()));
        }
        return source.tracker() instanceof Tracker.Watermark watermark
                        && source.relation().isTable()
                        && run.tables().lacksIndex(source.name(), watermark.stamp())
                ? Optional.of("each refresh scans all of %s. An index would avoid that: CREATE INDEX ON %s (%s)"
                        .formatted(source.name(), run.dialect().quote(source.name()), watermark.stamp()))
                : Optional.empty();
    }
}

package org.incrementaljdbc.plan.spec;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** What a table's options come to once their defaults are filled in. It is equal for options that give the same rows. */
public record EffectiveOptions(
        Strategy strategy,
        Set<Integer> key,
        Set<Integer> sets,
        @Nullable Integer latestBy,
        Set<Integer> updatable,
        Set<Tracked> sources,
        Optional<Events> events,
        @Nullable Versioning versioning) {

    record Tracked(TableName name, Optional<String> stamp, boolean keepsDeleted, Identity.Kind kind, Set<Column> key) {
        static Tracked of(Source source) {
            return new Tracked(
                    source.name(),
                    source.tracker() instanceof Tracker.Watermark watermark
                            ? Optional.of(watermark.stamp())
                            : Optional.empty(),
                    source.keepsDeleted(),
                    source.identity().kind(),
                    Set.copyOf(source.identity().columns()));
        }
    }

    record Events(int time, @Nullable String begin) {}

    public static EffectiveOptions of(Specification specification) {
        Policy policy = specification.target().policy();
        return new EffectiveOptions(
                policy.strategy(),
                Set.copyOf(requireNonNullElse(policy.key(), List.of())),
                Set.copyOf(policy.sets()),
                policy.latestBy(),
                Set.copyOf(policy.updatable()),
                specification.sources().stream().map(Tracked::of).collect(toSet()),
                Optional.ofNullable(specification.periods())
                        .map(periods -> new Events(periods.eventTime(), periods.begin())),
                policy.versioning());
    }
}

package org.incrementaljdbc.plan.input;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.program.Executor;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.syntax.TableName;

/**
 * What a refresh knows of its sources' changes before it runs any stage. A source that is in neither collection has not changed.
 *
 * @param found the changes of the sources that have some, in the order of the sources
 * @param unknown the sources that may have changed, and have neither a mirror nor a complete log of row images to say how
 */
public record SourceChanges(Map<TableName, Changes> found, Set<TableName> unknown) {
    /** Reads each source's log, or compares it with its mirror. Nothing is written to the mirrors yet. */
    public static SourceChanges find(
            ProgramBuilder program,
            Executor executor,
            Inputs inputs,
            Map<TableName, ReadRange> ranges,
            Function<Source, ImageUse> uses) {
        Map<TableName, Changes> found = new LinkedHashMap<>();
        Set<TableName> unknown = new LinkedHashSet<>();
        Set<TableName> certain = new HashSet<>();
        for (Source source : inputs.sources()) {
            ReadRange range = requireNonNull(ranges.get(source.name()));
            program.add(range.clearing());
            if (range.feed() instanceof Feed.Empty) {
                continue;
            }
            ImageUse use = uses.apply(source);
            if (inputs.isMirrored(source)) {
                found.put(source.name(), new Mirror(program, source).changesIn(range));
            } else if (use.form() != ImageUse.Form.NONE && range.feed() instanceof Feed.Images log) {
                found.put(source.name(), new Changes(use.read(program, source, log), List.of()));
                if (use.form() != ImageUse.Form.TABLE_IF_ANY) {
                    certain.add(source.name());
                }
            } else {
                unknown.add(source.name());
            }
        }
        executor.run(program.build(
                "the changes",
                found.values().stream().map(changes -> changes.delta().all()).toList()));
        found.entrySet()
                .removeIf(source -> !certain.contains(source.getKey())
                        && !executor.hasRows(source.getValue().delta().probe()));
        return new SourceChanges(found, unknown);
    }

    /** For a refresh that reads whole sources. Their logs of keys would otherwise grow for ever. */
    public void drainUnknown(ProgramBuilder program, Inputs inputs, Map<TableName, ReadRange> ranges) {
        for (Source source : inputs.sources()) {
            if (unknown.contains(source.name())
                    && requireNonNull(ranges.get(source.name())).feed() instanceof Feed.Keys log) {
                RecentRows.keys(program, source, log);
            }
        }
    }

    public boolean isEmpty() {
        return found.isEmpty() && unknown.isEmpty();
    }
}

package org.incrementaljdbc.plan.input;

import org.incrementaljdbc.query.SqlWriter;
import java.util.HashSet;
import org.incrementaljdbc.plan.write.Delta;
import java.util.function.Function;
import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.Window;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.program.Executor;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.syntax.TableName;

/**
 * What a refresh knows of its sources' changes before it runs any stage. A source that is in neither collection has not changed.
 *
 * @param found the changes of the sources that have some, in the order of the sources
 * @param unknown the sources that may have changed, and have neither a mirror nor a complete log of row images to say how
 */
public record SourceChanges(Map<TableName, Changes> found, Set<TableName> unknown) {
    /** What the stages want of a source's log of row images. */
    public enum Wanted {
        /** Only to know whether the source has changed, or which keys to read again. */
        NOTHING,
        /** The images as they are, which are read once. */
        QUERY,
        /** A work table, which is not worth a look to see whether it is empty. */
        TABLE,
        /** A work table, unless nothing is left once the images are netted. */
        TABLE_IF_ANY
    }

    /** Reads each source's log, or compares it with its mirror. Nothing is written to the mirrors yet. */
    public static SourceChanges find(ProgramBuilder program, Executor executor, Inputs inputs, Map<TableName, Window> windows, Function<Source, Wanted> wanted) {
        Map<TableName, Changes> found = new LinkedHashMap<>();
        Set<TableName> unknown = new LinkedHashSet<>();
        Set<TableName> certain = new HashSet<>();
        for (Source source : inputs.sources()) {
            Window window = requireNonNull(windows.get(source.name()));
            program.add(window.clearing());
            if (window.feed() instanceof Feed.Empty) {
                continue;
            }
            Wanted form = wanted.apply(source);
            if (inputs.isMirrored(source)) {
                found.put(source.name(), new Mirror(program, source).changesIn(window));
            } else if (form != Wanted.NOTHING && window.feed() instanceof Feed.Images log) {
                Delta delta = form == Wanted.QUERY ? new Delta(program.dialect(), SqlWriter.nested(log.query()), source.read()) : RecentRows.images(program, source, log);
                found.put(source.name(), new Changes(delta, List.of()));
                if (form != Wanted.TABLE_IF_ANY) {
                    certain.add(source.name());
                }
            } else {
                unknown.add(source.name());
            }
        }
        executor.run(program.build("the changes", found.values().stream().map(changes -> changes.delta().all()).toList()));
        found.entrySet().removeIf(source -> !certain.contains(source.getKey()) && !executor.hasRows(source.getValue().delta().probe()));
        return new SourceChanges(found, unknown);
    }

    /** For a refresh that reads whole sources. Their logs of keys would otherwise grow for ever. */
    public void drainUnknown(ProgramBuilder program, Inputs inputs, Map<TableName, Window> windows) {
        for (Source source : inputs.sources()) {
            if (unknown.contains(source.name())
                    && requireNonNull(windows.get(source.name())).feed() instanceof Feed.Keys log) {
                RecentRows.keys(program, source, log);
            }
        }
    }

    public boolean isEmpty() {
        return found.isEmpty() && unknown.isEmpty();
    }
}

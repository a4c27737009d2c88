package org.incrementaljdbc.plan.input;

import java.util.List;
import java.util.Set;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.Netting;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/**
 * What a refresh does with the row images in a source's log.
 *
 * @param filter a condition on its columns, under {@link #ALIAS}, that every row passes which can matter
 * @param filtered the columns that filters name. With no statistics of those, a planner expects one row and joins by nested scans
 */
public record ImageUse(Form form, @Nullable String filter, Set<Name> filtered) {
    public static final String ALIAS = "_log";

    /** It only needs to know whether the source has changed, or which keys to read again. */
    public static final ImageUse NONE = new ImageUse(Form.NONE, null, Set.of());

    public enum Form {
        NONE,
        /** They are read once, as they are. */
        QUERY,
        /** They go into a work table, which is not worth a round trip to see whether it is empty. */
        TABLE,
        /** They go into a work table, and the source counts as unchanged if none is left. */
        TABLE_IF_ANY
    }

    /** Adds what reads them. */
    Delta read(ProgramBuilder program, Source source, Feed.Images log) {
        Dialect dialect = program.dialect();
        String rows = filter == null
                ? log.query()
                : "SELECT * FROM (%s) AS %s\nWHERE %s".formatted(log.query(), ALIAS, filter);
        if (form == Form.QUERY) {
            return new Delta(dialect, SqlWriter.nested(rows), source.read());
        }
        // With statistics of the join columns too, a planner more often starts from a large table.
        List<Column> searched = source.read().stream()
                .filter(column -> source.identity().columns().contains(column) || filtered.contains(column.name()))
                .toList();
        String netted = areNetted(dialect, source) ? new Netting(dialect, source.read()).of(rows) : rows;
        return new Delta(
                dialect,
                program.filled("read the logged changes of " + source.name(), "logged", netted, searched),
                source.read());
    }

    /** Whether a work table has just the rows as they were and as they are, and none that came and went in between. */
    public static boolean areNetted(Dialect dialect, Source source) {
        return source.identity().kind() == Identity.Kind.UNIQUE && new Netting(dialect, source.read()).isPossible();
    }
}

package org.incrementaljdbc.plan.input;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.program.Executor;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;

/**
 * The rows of a source that may have changed, read once.
 *
 * @param rows a work table with the columns of the source's mirror
 * @param keys a work table with the keys of all rows that were written, deleted ones too
 */
public record RecentRows(String rows, String keys) {
    /** Whether the window's change log names the written rows by something that the source can be searched by. */
    public static boolean areLogged(Source source, ReadRange range) {
        return range.feed() instanceof Feed.Keys
                || (range.images().isPresent()
                        && !source.identity().columns().isEmpty()
                        && source.read().containsAll(source.identity().columns()));
    }

    /** The rows that the window's change log names. */
    public static RecentRows read(ProgramBuilder program, Source source, ReadRange range) {
        String keys = range.images()
                .map(log -> program.filled(
                        "read the logged keys of " + source.name(),
                        "logged",
                        "SELECT " + program.dialect().list(source.loggedColumns()) + " FROM (" + log.query()
                                + ") AS _log",
                        source.loggedColumns()))
                .orElseGet(() -> keys(program, source, (Feed.Keys) range.feed()));
        return withKeys(program, source, keys);
    }

    /** The rows that have one of the keys in a work table. */
    public static RecentRows withKeys(ProgramBuilder program, Source source, String keys) {
        Dialect dialect = program.dialect();
        String live = SqlWriter.nested(source.rows(dialect, "_source", List.of()));
        String rows = new Match(dialect, source.loggedColumns()).among(live, keys);
        return new RecentRows(program.filled(step(source), "read", rows, source.loggedColumns()), keys);
    }

    /** Takes the keys out of a log of keys. */
    static String keys(ProgramBuilder program, Source source, Feed.Keys log) {
        program.add(log.beforehand());
        String keys = program.filled(
                "take the logged keys of " + source.name(), "logged", log.query(), source.loggedColumns());
        program.add(log.afterwards());
        return keys;
    }

    /** A work table of the rows that pass the window's conditions. */
    public static String inWindow(ProgramBuilder program, Source source, ReadRange range) {
        List<Column> key = source.loggedColumns();
        List<Column> lookedUpBy = key.isEmpty() ? source.read().subList(0, 1) : key;
        return reading(program, source, range, rows -> program.filled(step(source), "read", rows, lookedUpBy));
    }

    /** Whether no row passes them. They are counted, since under LIMIT 1 the engine would expect an early match and scan. */
    public static boolean areNone(ProgramBuilder program, Executor executor, Source source, ReadRange range) {
        return reading(program, source, range, rows -> {
            executor.run(program.build("look for changes"));
            return executor.count(SqlWriter.nested(rows)).equals(OptionalLong.of(0));
        });
    }

    /** A window with a horizon is over one table, so no join loses its index by this. */
    private static <T> T reading(ProgramBuilder program, Source source, ReadRange range, Function<String, T> steps) {
        String rows = source.rows(program.dialect(), "_source", range.conditions(source.tracker(), program.dialect()));
        return range.bound() != null && range.horizon() != null
                ? program.reading(Access.BY_PAGE, () -> steps.apply(rows))
                : steps.apply(rows);
    }

    private static String step(Source source) {
        return "read the recent rows of " + source.name();
    }
}

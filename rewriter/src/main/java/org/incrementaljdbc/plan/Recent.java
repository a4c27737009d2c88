package org.incrementaljdbc.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.incrementaljdbc.dialect.Access;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a source that may have changed, read once.
 *
 * @param rows a relation with the columns of the source's mirror
 * @param loggedKeys a relation with the keys of all rows that were written, deleted ones too, if a change log gave them
 */
public record Recent(String rows, @Nullable String loggedKeys) {
    /** The keys of a feed's images. A source with no key is compared. */
    public static Feed keysOf(Feed feed, Source source, Dialect dialect) {
        List<Column> key = source.loggedColumns();
        if (feed instanceof Feed.Empty empty) {
            return new Feed.Empty(keysOf(empty.otherwise(), source, dialect));
        }
        if (!(feed instanceof Feed.Images images)) {
            return feed;
        }
        return key.isEmpty() || !source.read().containsAll(key)
                ? Feed.NONE
                : new Feed.Keys(
                        "SELECT DISTINCT " + dialect.list(key) + " FROM (" + images.query() + ") AS _images",
                        images.afterwards());
    }

    static Recent staged(Plan plan, Source source, Window window) {
        Dialect dialect = plan.dialect();
        List<Column> key = source.loggedColumns();
        String name = "read the recent rows of " + source.name();
        if (window.feed() instanceof Feed.Keys log) {
            plan.add(log.beforehand());
            String keys = plan.staged("take the logged keys of " + source.name(), "logged", log.query(), key);
            plan.add(log.afterwards());
            String live = SqlWriter.nested(source.rows(dialect, "_source", List.of()));
            String rows = new Match(dialect, key)
                    .in("_live", keys).stream()
                            .map(logged -> "SELECT * FROM " + live + " AS _live WHERE " + logged)
                            .collect(joining("\nUNION ALL\n"));
            return new Recent(plan.staged(name, "read", rows, key), keys);
        }
        List<Column> lookedUpBy = key.isEmpty() ? source.read().subList(0, 1) : key;
        return new Recent(reading(plan, source, window, rows -> plan.staged(name, "read", rows, lookedUpBy)), null);
    }

    /** Under LIMIT 1, the engine would expect an early match and scan the whole source. */
    public static boolean isEmpty(Plan plan, Source source, Window window) {
        return reading(
                        plan,
                        source,
                        window,
                        rows -> plan.number(
                                "count the recent rows of " + source.name(),
                                "SELECT count(*) FROM (" + rows + ") AS _recent"))
                .equals(OptionalLong.of(0));
    }

    /** A window with a horizon is over one table, so no join loses its index by this. */
    private static <T> T reading(Plan plan, Source source, Window window, Function<String, T> steps) {
        String rows = source.rows(plan.dialect(), "_source", window.conditions(source.tracker(), plan.dialect()));
        return window.bound() != null && window.horizon() != null
                ? plan.reading(Access.BY_PAGE, () -> steps.apply(rows))
                : steps.apply(rows);
    }
}

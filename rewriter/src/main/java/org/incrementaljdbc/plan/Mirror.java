package org.incrementaljdbc.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.design.Identity;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.scope.Pushdown;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * The first step: a narrow copy of a source as the last refresh saw it. It gives a changed row's old image, tells real
 * changes from rows that are merely read again, and is where kept rows stay.
 */
final class Mirror {
    /** Changes that were found, and how to write them into the mirror. */
    record Changes(Delta delta, Runnable apply) {}

    private final Plan plan;
    private final Dialect dialect;
    private final Source source;
    private final TableName table;
    private final Match key;

    Mirror(Plan plan, Source source) {
        this.plan = plan;
        this.source = source;
        dialect = plan.dialect();
        table = plan.helpers().mirror(source);
        key = new Match(dialect, source.identity().columns());
    }

    /** What a query reads in place of the source. */
    String standIn() {
        return source.derived().isEmpty() ? name() : "(SELECT " + dialect.list(source.read()) + " FROM " + name() + ")";
    }

    /** The same for some of a delta's images. */
    String standIn(String images) {
        return "(SELECT " + dialect.list(source.read()) + " FROM (" + images + ") AS _images)";
    }

    /** The changes among the window's rows, and the deletes if they apply. */
    Optional<Changes> changesIn(Window window) {
        Identity identity = source.identity();
        if (window.feed() instanceof Feed.Empty) {
            return Optional.empty();
        } else if (window.feed() instanceof Feed.Keys) {
            return found(logged(Recent.staged(plan, source, window)));
        } else if (!identity.isUnique() && (identity.kind() == Identity.Kind.NONE || !source.keepsDeleted())) {
            return found(ofWholeRows(live(List.of()), Part.EVERYTHING, source.keepsDeleted()));
        }
        String read = read(window);
        if (source.keepsDeleted() && !window.isEverything() && !plan.hasRows(read)) {
            return Optional.empty();
        }
        if (identity.isUnique()) {
            Changes changes = ofKeys(read, null);
            if (!source.keepsDeleted() && mayHaveDeletes(window, changes.delta())) {
                addLost(changes.delta(), "find deleted rows", List.of("1 = 1"));
            }
            return found(withDisplaced(changes));
        }
        // Rows that share a key which is not enforced are compared all together, recent or not.
        boolean byStamp = identity.kind() == Identity.Kind.STAMP;
        String sets = window.isEverything() || (byStamp && window.horizon() == null)
                ? read
                : sharingKeyWith(read, byStamp ? window.stamped(source.tracker(), dialect) : List.of());
        return found(ofWholeRows(sets, new Part(key.in(Merge.OLD, byStamp ? read : sets)), byStamp));
    }

    /** The window's rows, or at least those that the mirror does not have as they are. */
    private String read(Window window) {
        String recent = live(window.conditions(source.tracker(), dialect));
        if (!source.identity().isUnique() || !dialect.comparesBeforeStaging()) {
            return window.isEverything()
                    ? recent
                    : Recent.staged(plan, source, window).rows();
        } else if (Images.readsOnce(key)) {
            return recent;
        }
        String rows = key.missing(
                "_new.*", recent, name(), List.of(dialect.identical(source.columns(), Merge.OLD, Merge.NEW)));
        return plan.staged("read the rows of " + source.name() + " that differ", "read", rows, key.columns());
    }

    private Changes logged(Recent recent) {
        String mayHaveGone = source.keepsDeleted() ? null : recent.loggedKeys();
        return source.identity().isUnique()
                ? withDisplaced(ofKeys(recent.rows(), mayHaveGone))
                : ofWholeRows(
                        recent.rows(),
                        new Part(new Match(dialect, source.loggedColumns())
                                .in(Merge.OLD, requireNonNullElse(mayHaveGone, recent.rows()))),
                        false);
    }

    private Changes withDisplaced(Changes changes) {
        for (List<Column> rival : source.rivalKeys()) {
            addLost(
                    changes.delta(),
                    "find kept rows whose key a live row has taken",
                    new Match(dialect, rival)
                            .in(Merge.OLD, SqlWriter.nested(changes.delta().gained())));
        }
        return changes;
    }

    /** The changes among the rows that meet any of some conditions, now or in the mirror. Deleted rows are not kept. */
    Optional<Changes> changesWhere(List<Pushdown.SourceCondition> conditions) {
        if (conditions.isEmpty()) {
            return found(ofWholeRows(live(List.of()), Part.EVERYTHING, false));
        }
        Function<String, String> meeting = relation -> conditions.stream()
                .map(where -> "SELECT * FROM %s AS %s WHERE %s".formatted(relation, where.alias(), where.condition()))
                .collect(joining("\nUNION ALL\n"));
        String either = plan.staged(
                "find those rows of " + source.name(),
                "part",
                meeting.apply(live(List.of())) + "\nUNION ALL\n" + meeting.apply(name()),
                key.columns());
        String fresh = sharingKeyWith(either, List.of());
        return found(
                source.identity().isUnique()
                        ? ofKeys(
                                plan.staged("read them", "read", "SELECT * FROM " + fresh + " AS _live", key.columns()),
                                either)
                        : ofWholeRows(fresh, new Part(key.in(Merge.OLD, either)), false));
    }

    /** A delta's images without those of rows that were deleted. */
    String withoutDeletes(Delta delta) {
        String gained = SqlWriter.nested(delta.gained());
        return SqlWriter.nested(Stream.concat(
                        Stream.of(delta.gained()),
                        key.in(Merge.OLD, gained).stream()
                                .map(changed -> "SELECT * FROM (%s) AS _old WHERE %s".formatted(delta.lost(), changed)))
                .collect(joining("\nUNION ALL\n")));
    }

    private Optional<Changes> found(Changes changes) {
        return plan.hasRows(changes.delta().all()) ? Optional.of(changes) : Optional.empty();
    }

    private String sharingKeyWith(String rows, List<String> conditions) {
        return SqlWriter.nested(key.in("_live", rows).stream()
                .map(shares -> "SELECT * FROM " + live(conditions) + " AS _live WHERE " + shares)
                .collect(joining("\nUNION ALL\n")));
    }

    private Changes ofWholeRows(String fresh, Part part, boolean onlyGains) {
        Bag bag = new Bag(plan, table, source.columns(), source.columns(), part.conditions());
        Delta delta = bag.difference(fresh, onlyGains);
        return new Changes(delta, () -> bag.apply(delta, onlyGains, false));
    }

    private Changes ofKeys(String read, @Nullable String mayHaveGone) {
        String images = new Images(key, source.columns(), name(), read).query(mayHaveGone);
        Delta delta = new Delta(
                dialect,
                plan.stage("keep those that changed, old and new", "changes", images, key.columns()),
                source.columns());
        return new Changes(
                delta,
                () -> plan.add(dialect.replaceRows(
                        "the mirror",
                        table,
                        source.columns(),
                        key,
                        SqlWriter.nested(delta.lost()),
                        SqlWriter.nested(delta.gained()))));
    }

    /** Adds to the delta the mirror's rows that meet a condition and are no longer in the source. */
    private void addLost(Delta delta, String name, List<String> conditions) {
        for (String condition : conditions) {
            plan.extend(name, delta.table(), """
                    SELECT -1, _old.* FROM %s AS _old
                    WHERE %s
                      AND %s
                      AND %s""".formatted(
                    name(), condition, key.notIn(Merge.OLD, live(List.of())), key.notIn(Merge.OLD, delta.all())));
        }
    }

    private boolean mayHaveDeletes(Window window, Delta delta) {
        Census census = new Census(plan, source, window);
        return !census.provesNoDeletes(
                dialect.quote(source.name()),
                name(),
                () -> plan.hasRows(delta.all())
                        ? plan.number(
                                        "count the new rows",
                                        "SELECT coalesce(sum(%s), 0) FROM %s".formatted(Delta.SIGN, delta.all()))
                                .orElse(0)
                        : 0);
    }

    private String live(List<String> conditions) {
        return SqlWriter.nested(source.rows(dialect, "_source", conditions));
    }

    private String name() {
        return dialect.quote(table);
    }
}

package org.incrementaljdbc.plan.input;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.Pushdown;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.HelperTable;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;

/**
 * A narrow copy of a source, as the last refresh saw it. It gives a changed row's old image where no log does, tells real changes
 * from rows that are merely read again, and is where kept rows stay.
 */
public final class Mirror {
    private final ProgramBuilder program;
    private final Dialect dialect;
    private final Source source;
    private final Match key;
    private final HelperTable table;

    public Mirror(ProgramBuilder program, Source source) {
        this.program = program;
        this.source = source;
        dialect = program.dialect();
        key = new Match(dialect, source.identity().columns());
        table = new HelperTable(
                program, program.helpers().mirror(source), source.columns(), key, source.textColumns(dialect));
    }

    /** What a query reads in place of the source. */
    public String standIn() {
        return source.derived().isEmpty() ? table.name() : table.selecting(source.read());
    }

    /** What a query reads in place of the source if it is to see only the rows of another query, which has the mirror's columns. */
    public String standIn(String rows) {
        return "(SELECT " + dialect.list(source.read()) + " FROM (" + rows + ") AS _images)";
    }

    /** The changes among the window's rows, and the deletes if they apply. */
    public Changes changesIn(ReadRange range) {
        Identity identity = source.identity();
        if (RecentRows.areLogged(source, range)) {
            return logged(RecentRows.read(program, source, range));
        } else if (!identity.isUnique() && (identity.kind() == Identity.Kind.NONE || !source.keepsDeleted())) {
            return table.byWholeRow(live(List.of()), Part.EVERYTHING, source.keepsDeleted());
        }
        String read = read(range);
        return source.keepsDeleted() && !range.isEverything()
                ? program.guardedBy(read, () -> changesAmong(read, range))
                : changesAmong(read, range);
    }

    private Changes changesAmong(String read, ReadRange range) {
        if (source.identity().isUnique()) {
            Changes changes = table.byKey(read, null);
            if (!source.keepsDeleted()) {
                addDeleted(changes.delta(), range);
            }
            return withDisplaced(changes);
        }
        // Rows that share a key which is not enforced are compared all together, recent or not.
        boolean byStamp = source.identity().kind() == Identity.Kind.STAMP;
        String sets = range.isEverything() || (byStamp && range.horizon() == null)
                ? read
                : sharingKeyWith(read, byStamp ? range.stamped(source.tracker(), dialect) : List.of());
        return table.byWholeRow(sets, new Part(key.in(Merge.OLD, byStamp ? read : sets)), byStamp);
    }

    /** The window's rows, or at least those that the mirror does not have as they are. */
    private String read(ReadRange range) {
        String recent = live(range.conditions(source.tracker(), dialect));
        if (!source.identity().isUnique() || !dialect.comparesBeforeStaging()) {
            return range.isEverything() ? recent : RecentRows.inWindow(program, source, range);
        }
        return table.readsOnce()
                ? recent
                : program.filled(
                        "read the rows of " + source.name() + " that differ",
                        "read",
                        table.differing(recent),
                        key.columns());
    }

    private Changes logged(RecentRows recent) {
        String mayHaveGone = source.keepsDeleted() ? null : recent.keys();
        if (source.identity().isUnique()) {
            return withDisplaced(table.byKey(recent.rows(), mayHaveGone));
        }
        Match logged = new Match(dialect, source.loggedColumns());
        return table.byWholeRow(
                recent.rows(), new Part(logged.in(Merge.OLD, requireNonNullElse(mayHaveGone, recent.rows()))), false);
    }

    private void addDeleted(Delta delta, ReadRange range) {
        String before = range.rows() == null
                ? "(SELECT count(*) FROM " + dialect.quote(table.table()) + ")"
                : range.rows().toString();
        new DeleteCheck(program, source, range)
                .unlessNone(
                        dialect.quote(source.name()),
                        "%s + (SELECT coalesce(sum(%s), 0) FROM %s)".formatted(before, Delta.SIGN, delta.all()),
                        () -> addLost(delta, "find deleted rows", List.of("1 = 1")));
    }

    private Changes withDisplaced(Changes changes) {
        for (List<Column> otherKey : source.otherKeys()) {
            addLost(
                    changes.delta(),
                    "find kept rows whose key a live row has taken",
                    new Match(dialect, otherKey)
                            .in(Merge.OLD, SqlWriter.nested(changes.delta().gained())));
        }
        return changes;
    }

    /** The changes among the rows that meet any of some conditions, now or in the mirror. Deleted rows are not kept. */
    public Changes changesWhere(List<Pushdown.SourceCondition> conditions) {
        if (conditions.isEmpty()) {
            return table.byWholeRow(live(List.of()), Part.EVERYTHING, false);
        }
        UnaryOperator<String> meeting = relation -> conditions.stream()
                .map(where -> "SELECT * FROM %s AS %s WHERE %s".formatted(relation, where.alias(), where.condition()))
                .collect(joining("\nUNION ALL\n"));
        String either = program.filled(
                "find those rows of " + source.name(),
                "part",
                meeting.apply(live(List.of())) + "\nUNION ALL\n" + meeting.apply(table.name()),
                key.columns());
        String fresh = sharingKeyWith(either, List.of());
        return source.identity().isUnique()
                ? table.byKey(
                        program.filled("read them", "read", "SELECT * FROM " + fresh + " AS _live", key.columns()),
                        either)
                : table.byWholeRow(fresh, new Part(key.in(Merge.OLD, either)), false);
    }

    /** A delta's images without those of rows that were deleted. */
    public String withoutDeletes(Delta delta) {
        Stream<String> updated = key.in(Merge.OLD, SqlWriter.nested(delta.gained())).stream()
                .map(changed -> "SELECT * FROM (%s) AS _old WHERE %s".formatted(delta.lost(), changed));
        return SqlWriter.nested(
                Stream.concat(Stream.of(delta.gained()), updated).collect(joining("\nUNION ALL\n")));
    }

    private String sharingKeyWith(String rows, List<String> conditions) {
        return SqlWriter.nested(key.among(live(conditions), rows));
    }

    /** Adds to the delta the mirror's rows that meet a condition and are no longer in the source. */
    private void addLost(Delta delta, String name, List<String> conditions) {
        for (String condition : conditions) {
            String lost = "SELECT -1, _old.* FROM %s AS _old\nWHERE %s\n  AND %s\n  AND %s"
                    .formatted(
                            table.name(),
                            condition,
                            key.notIn(Merge.OLD, live(List.of())),
                            key.notIn(Merge.OLD, delta.all()));
            program.extend(name, delta.all(), lost);
        }
    }

    private String live(List<String> conditions) {
        return SqlWriter.nested(source.rows(dialect, "_source", conditions));
    }
}

package org.incrementaljdbc.plan.write;

import java.util.List;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.TextColumns;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Finds how a mirror or a stage differs from some fresh rows. The old images are kept, since the stages that read it need them. */
public record HelperTable(ProgramBuilder program, TableName table, List<Column> columns, Match key, TextColumns text) {
    /** Whether {@link #byKey} reads the fresh rows only once, if none may have gone. */
    public boolean readsOnce() {
        return KeyedDifference.pairsByOneJoin(key);
    }

    /** The fresh rows that are new or changed. */
    public String differing(String fresh) {
        return key.missing("_new.*", fresh, name(), List.of(same()));
    }

    /** For a key that cannot repeat. A row is deleted if its key is in {@code mayHaveGone} and the fresh rows lack it. */
    public Changes byKey(String fresh, @Nullable String mayHaveGone) {
        return byKeyDeleting(
                fresh,
                mayHaveGone == null ? List.of() : key.in(Merge.OLD, key.without(mayHaveGone, key.columns(), fresh)));
    }

    /** For a key that cannot repeat. The fresh rows take the place of a part of the table. */
    public Changes byKeyWithin(String fresh, Part part) {
        return byKeyDeleting(fresh, part.lackedBy(key, fresh));
    }

    private Changes byKeyDeleting(String fresh, List<String> gone) {
        KeyedDifference difference = new KeyedDifference(key, columns, name(), fresh, "NOT (" + same() + ")");
        String images = difference.withGone(difference.images(), gone);
        return changing(new Delta(
                program.dialect(),
                program.filled("keep the rows that changed, old and new", "changes", images, key.columns()),
                columns));
    }

    /** For a key that cannot repeat, and changes that are known already. */
    public Changes changing(Delta delta) {
        return new Changes(
                delta,
                program.collect(() -> program.add(program.dialect()
                        .replaceRows(
                                table.name().text(),
                                table,
                                text.stored(columns),
                                new Match(program.dialect(), text.stored(key.columns())),
                                SqlWriter.nested(text.storing(columns, delta.lost())),
                                SqlWriter.nested(text.storing(columns, delta.gained()))))));
    }

    /** For rows with no key. The fresh rows take the place of a part of the table, or with {@code onlyGains} add to it. */
    public Changes byWholeRow(String fresh, Part part, boolean onlyGains) {
        WholeRowDifference rows = new WholeRowDifference(program, table, columns, columns, part.conditions(), text);
        Delta delta = rows.difference(fresh, onlyGains);
        return new Changes(delta, program.collect(() -> rows.apply(delta, onlyGains, false, List.of())));
    }

    /** For rows with no key, and a work table of their changes. Lost rows are looked up by some of their columns. */
    public Changes byWholeRow(Delta changes, List<Column> indexed) {
        WholeRowDifference rows = new WholeRowDifference(
                program, table, columns, columns, Part.lostBy(changes, indexed).conditions(), text);
        Delta delta = rows.net(changes);
        return new Changes(delta, program.collect(() -> rows.apply(delta, false, false, List.of())));
    }

    /** The table as a query reads it. */
    public String name() {
        return text.reading(columns, program.dialect().quote(table));
    }

    /** A parenthesised query for some of its columns. */
    public String selecting(List<Column> some) {
        return text.selecting(some, program.dialect().quote(table));
    }

    private String same() {
        return program.dialect().identical(columns, Merge.OLD, Merge.NEW);
    }
}

package org.incrementaljdbc.plan.stage;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Delta;
import org.incrementaljdbc.plan.write.HelperTable;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** A hidden stage that holds {@link Totals}. */
public final class TotalsStage implements HiddenStage {
    static final String METHOD = "adds the changes to each group's counts and sums";

    private final Totals totals;

    private TotalsStage(Totals totals) {
        this.totals = totals;
    }

    /** Empty unless the query's figures can be kept by adding and subtracting. */
    public static Optional<HiddenStage> of(Target target, List<TableName> inputs) {
        return Totals.of(target, inputs).map(TotalsStage::new);
    }

    /** Whether no group key has several spellings. A stored key could otherwise be spelled as a row that has left spelled it. */
    public static boolean hasOneSpelling(Target target) {
        return target.collatedColumns().stream()
                .limit(requireNonNull(((Select) target.root()).groupKeys()).size())
                .allMatch(key -> key.type().hasOneSpelling());
    }

    /** Whether an aggregate with a result of this type follows exactly from its old value and the changes. */
    public static boolean canKeep(String function, SqlType type, Dialect dialect) {
        boolean isExtreme = function.equals("min") || function.equals("max");
        return isExtreme ? (type.hasOneSpelling() || type.isNumber()) : dialect.addsExactly(type);
    }

    Totals totals() {
        return totals;
    }

    @Override
    public Target target() {
        return totals.target();
    }

    @Override
    public List<Integer> searchedBy() {
        return totals.readGroups() ? totals.groups().scope() : List.of();
    }

    @Override
    public boolean addsUpOneInput() {
        return totals.addUpOneInput();
    }

    @Override
    public Map<TableName, String> unsplittable() {
        return totals.groups().unsplittable();
    }

    @Override
    public String method() {
        return METHOD;
    }

    @Override
    public Changes refresh(ProgramBuilder program, SqlWriter inputs, Map<TableName, Delta> changes) {
        if (totals.groups().reachEverything(changes.keySet())) {
            return new RowStage(totals.groups()).refresh(program, inputs, changes);
        }
        HelperTable table = table(program);
        String rows = totals.fillChanges(program, inputs, changes, table.name(), true);
        if (!totals.mayBeStale(changes.keySet())) {
            return table.changing(new Delta(program.dialect(), rows, table.columns()));
        }
        program.ifAny(
                Totals.stale(rows),
                () -> program.extend(
                        "read those groups again",
                        rows,
                        "SELECT 1, _read.* FROM (" + reread(program, inputs, Totals.stale(rows)) + ") AS _read"));
        return table.changing(new Delta(
                program.dialect(),
                "(SELECT * FROM %s WHERE %s <> 0)".formatted(rows, Delta.SIGN),
                table.columns(),
                rows));
    }

    private String reread(ProgramBuilder program, SqlWriter inputs, String stale) {
        Recompute recompute = new Recompute(target(), inputs);
        List<Column> keys = totals.keys();
        return keys.isEmpty()
                ? recompute.whole()
                : recompute.within(
                        IntStream.range(0, keys.size()).boxed().toList(),
                        program.filled(
                                "note the groups to read again",
                                "scope",
                                Part.valuesIn(program.dialect(), keys, stale),
                                AffectedValues.renamed(keys)));
    }
}

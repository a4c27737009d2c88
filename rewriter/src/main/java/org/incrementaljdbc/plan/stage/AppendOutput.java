package org.incrementaljdbc.plan.stage;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.input.Inputs;
import org.incrementaljdbc.plan.input.Mirror;
import org.incrementaljdbc.plan.input.SourceChanges;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.spec.Tracker;
import org.incrementaljdbc.plan.write.Changes;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.From;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.syntax.TableName;

/** Appends the rows that a source's new rows give. A mirror of the lookback alone says which have been seen. */
public record AppendOutput(Target target, Source source) implements OutputStage {
    /** Empty unless the table appends with no key, and each source row gives its own output rows. */
    public static Optional<OutputStage> of(Target target, List<Source> sources) {
        Source source = sources.get(0);
        boolean suits = target.policy().appends()
                && target.policy().key() == null
                && sources.size() == 1
                && readsRowByRow(target.root(), source.name());
        return suits ? Optional.of(new AppendOutput(target, source)) : Optional.empty();
    }

    private static boolean readsRowByRow(Rel rel, TableName source) {
        if (!(rel instanceof Select block)) {
            return rel instanceof Rel.Scan;
        }
        List<From.Item> reading =
                block.items().stream().filter(item -> item.rel().reads(source)).toList();
        return block.isRowByRow()
                && block.subqueries().stream()
                        .noneMatch(subquery -> subquery.rel().reads(source))
                && reading.size() == 1
                && !block.mayLack(reading.get(0))
                && readsRowByRow(reading.get(0).rel(), source);
    }

    @Override
    public String method() {
        return "appends the rows that it has not seen";
    }

    @Override
    public Memory memory() {
        return Memory.LOOKBACK;
    }

    @Override
    public Optional<String> refresh(RefreshContext context, SourceChanges changes) {
        ProgramBuilder program = context.program();
        Dialect dialect = target.dialect();
        for (Changes found : changes.found().values()) {
            context.writer().append(over(program, found.delta().gained()));
            found.apply().forEach(program::add);
        }
        ReadRange range = context.range(source);
        if (source.tracker() instanceof Tracker.Watermark watermark
                && range.nextBound() != null
                && !range.nextBound().equals(range.bound())) {
            String old = dialect.quote(Source.STAMP) + " < "
                    + ReadRange.literal(range.nextBound(), watermark.type(), dialect);
            program.add(
                    "forget rows that will not be read again",
                    dialect.delete(program.helpers().mirror(source), old));
        }
        context.run();
        return Optional.empty();
    }

    /** Rows from before the lookback come from the source, since the mirror lacks them. */
    @Override
    public String allRows(ProgramBuilder program, Inputs inputs, Map<TableName, ReadRange> ranges) {
        Dialect dialect = target.dialect();
        String bound = ranges.getOrDefault(source.name(), ReadRange.EVERYTHING).nextBound();
        if (bound == null || !(source.tracker() instanceof Tracker.Watermark watermark)) {
            return OutputStage.super.allRows(program, inputs, ranges);
        }
        String older = source.rows(
                dialect,
                "_source",
                List.of(watermark.stamp() + " < " + ReadRange.literal(bound, watermark.type(), dialect)));
        return over(
                program,
                older + "\nUNION ALL SELECT * FROM "
                        + source.textColumns(dialect)
                                .reading(
                                        source.columns(),
                                        dialect.quote(program.helpers().mirror(source)))
                        + " AS _mirror");
    }

    private String over(ProgramBuilder program, String rows) {
        return Recompute.live(target)
                .reading(Map.of(source.name(), new Mirror(program, source).standIn(rows)))
                .whole();
    }
}

package org.incrementaljdbc.plan.table;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.scope.AffectedValues;
import org.incrementaljdbc.plan.stage.AffectedKeyOutput;
import org.incrementaljdbc.plan.stage.RefreshContext;
import org.incrementaljdbc.plan.write.LatestVersions;
import org.incrementaljdbc.plan.write.Part;
import org.incrementaljdbc.plan.write.Recompute;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Tokens;

/** Recomputes the rows that meet a predicate on the output columns from the live sources, purging kept ones. */
public record Backfill(RefreshContext context, TablePlan plan) {
    public void where(String predicate) {
        Dialect dialect = plan.dialect();
        Optional<Batches> batches = plan.batches();
        Recompute live = Recompute.live(plan.target());
        String condition = "(" + aboutOldRow(predicate) + ")"
                + batches.map(periods -> " AND " + Batches.on(periods.since(null), periods.column()))
                        .orElse("");
        UnaryOperator<String> matching = rows -> "SELECT * FROM " + rows + " AS " + Merge.OLD + " WHERE " + condition;
        String fresh = matching.apply(SqlWriter.nested(new LatestVersions(plan.target()).of(live.whole())));
        // A row belongs to the part if it meets the predicate as it was, or as it is.
        List<String> either = List.of(fresh, matching.apply(dialect.quote(plan.table())));
        List<Integer> key =
                plan.isHistory() ? plan.policy().sets() : plan.target().key();
        if (plan.graph().output() instanceof AffectedKeyOutput stage) {
            List<String> part = stage.scope().isEmpty()
                    ? either.stream().map(SqlWriter::nested).toList()
                    : List.of(values(stage.scope(), either));
            context.run();
            if (part.stream().anyMatch(context.executor()::hasRows)) {
                stage.backfill(context, part.get(0));
            }
        } else if (key.isEmpty()) {
            context.writer().exact().write(fresh, Part.where(condition));
        } else {
            String values = values(key, either);
            String rows = live.within(key, values);
            context.writer()
                    .exact()
                    .write(
                            batches.map(periods -> periods.sinceBegin(rows)).orElse(rows),
                            Part.values(dialect, plan.columns(key), values));
        }
        context.run();
    }

    private String values(List<Integer> positions, List<String> queries) {
        List<Column> columns = plan.columns(positions);
        String values = queries.stream()
                .map(rows -> Part.valuesIn(plan.dialect(), columns, SqlWriter.nested(rows)))
                .collect(joining("\nUNION\n"));
        return context.program().filled("find the part to recompute", "scope", values, AffectedValues.renamed(columns));
    }

    /** The predicate with {@code _old} where the table's own name qualifies a column. */
    private String aboutOldRow(String predicate) {
        Tokens tokens = Tokens.of(predicate, plan.dialect().rules());
        IntPredicate qualifies = i -> tokens.get(i).isName()
                && plan.dialect().rules().same(tokens.name(i), plan.table().name())
                && tokens.get(i + 1).is(".")
                && (i == 0 || !tokens.get(i - 1).is("."));
        StringBuilder text = new StringBuilder();
        int innerUntil = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (i >= innerUntil && tokens.get(i).is("(") && declaresTable(tokens.inside(i))) {
                innerUntil = tokens.after(i);
            }
            text.append(tokens.gapBefore(i))
                    .append(
                            i >= innerUntil && qualifies.test(i)
                                    ? Merge.OLD
                                    : tokens.get(i).text());
        }
        return text.toString();
    }

    /** Whether this is a subquery in which that name means something of its own. */
    private boolean declaresTable(Tokens query) {
        return query.get(0).is("select")
                && query.contains(i -> query.get(i).isName()
                        && plan.dialect()
                                .rules()
                                .same(query.name(i), plan.table().name())
                        && !query.get(i + 1).is("."));
    }
}

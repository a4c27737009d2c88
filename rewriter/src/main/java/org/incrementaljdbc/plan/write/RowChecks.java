package org.incrementaljdbc.plan.write;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.plan.program.Instruction;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Check;

/** Tests rows against a table's checks before they are written, so that no reader ever sees one that fails. */
public record RowChecks(ProgramBuilder program, Target target) {
    public boolean exist() {
        return !target.policy().checks().isEmpty();
    }

    /** The rows in a work table if there are checks, so that those which are tested are those which are written. */
    String fixed(String rows) {
        return exist() && rows.startsWith("(")
                ? program.filled("keep the rows to check", "checked", "SELECT * FROM " + rows + " AS _rows", List.of())
                : rows;
    }

    /** For rows that will all be written. */
    public void test(String rows, List<Column> columns) {
        test(rows, columns, violating -> "SELECT * FROM " + violating + " AS _new");
    }

    /** For a merge. A row that is updated keeps its old values in the columns that are not. */
    void test(Merge merge) {
        Dialect dialect = program.dialect();
        List<Column> kept = merge.columns().stream()
                .filter(column -> !merge.updated().contains(column)
                        && !merge.key().columns().contains(column))
                .toList();
        String rows = merge.fresh();
        if (!kept.isEmpty()) {
            String values = merge.columns().stream()
                    .map(column -> (kept.contains(column)
                                    ? "CASE WHEN _old._incremental_found = 1 THEN _old.%1$s ELSE _new.%1$s END AS %1$s"
                                    : "_new.%s")
                            .formatted(dialect.quote(column.name())))
                    .collect(joining(", "));
            String on = merge.key().arms().stream()
                    .map(arm -> merge.key().on(arm, Merge.OLD, Merge.NEW))
                    .collect(joining(") OR (", "(", ")"));
            rows =
                    "(SELECT %s FROM %s AS _new LEFT JOIN (SELECT _table.*, 1 AS _incremental_found FROM %s AS _table) AS _old ON %s)"
                            .formatted(values, rows, dialect.quote(merge.table()), on);
        }
        test(
                rows,
                merge.columns(),
                violating -> KeyedDifference.of(merge.of(violating, List.of(), false))
                        .searched());
    }

    /** {@code written} makes a query for those of some rows that will be written. */
    private void test(String rows, List<Column> columns, UnaryOperator<String> written) {
        for (Check check : target.policy().checks()) {
            program.add(new Instruction.FindViolations(
                    check,
                    "SELECT count(*) OVER (), %s FROM (%s) AS _violating LIMIT 1"
                            .formatted(
                                    program.dialect().list(columns),
                                    written.apply(SqlWriter.nested(violating(target, check, rows))))));
        }
    }

    /** A query for those of some rows that violate a check. */
    public static String violating(Target target, Check check, String rows) {
        return "SELECT * FROM %s AS %s WHERE NOT (%s)"
                .formatted(rows, target.dialect().quote(target.table().name()), check.condition());
    }
}

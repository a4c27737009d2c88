package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Lineage;
import org.incrementaljdbc.query.Operands;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;

/** Writes the columns of a stage, and those of the query that is left to read it. */
record SelectLists(Dialect dialect) {
    private static final Pattern LITERAL = Pattern.compile("[( ]*(?:null|(?:'[^']*')++)[ )]*");

    static Name column(int position) {
        return new Name("column_" + (position + 1));
    }

    /** A query as an item of FROM, with its columns named by {@link #column}. */
    String numbered(String sql, int columns) {
        List<Column> named = IntStream.range(0, columns)
                .mapToObj(i -> new Column(column(i), SqlType.UNKNOWN, true))
                .toList();
        return dialect.derivedTable(sql, "_cut", named);
    }

    /** A writer for a query that becomes a stage. {@link #selectingNumbered} puts the columns back that mark the time of writing. */
    SqlWriter withoutWriteTimes(Rel rel) {
        return IntStream.range(0, rel.columns().size())
                .boxed()
                .flatMap(i -> writeTime(rel, i).stream())
                .reduce(writer(), (writer, time) -> writer.replacing(time, "0"), (one, other) -> other);
    }

    /** The select list that gives a query's columns from the stage that has them by number. */
    String selectingNumbered(Rel rel) {
        return IntStream.range(0, rel.columns().size())
                .mapToObj(i -> named(
                        writeTime(rel, i)
                                .map(Expr.Verbatim::text)
                                .or(() -> literal(rel, i))
                                .orElse(Stages.ALIAS + "." + dialect.quote(column(i))),
                        rel.columns().get(i)))
                .collect(joining(", ", "SELECT ", ""));
    }

    /** NULL or a string takes its type from the other side of a set operation, which a stage's column cannot. */
    private Optional<String> literal(Rel rel, int column) {
        return rel instanceof Select block && block.grouping() == null
                ? Optional.of(block.outputs().get(column))
                        .filter(output -> LITERAL.matcher(new Operands(output.pieces()).text())
                                .matches())
                        .map(writer()::text)
                : Optional.empty();
    }

    private static Optional<Expr.Verbatim> writeTime(Rel rel, int column) {
        return rel instanceof Select block
                        && Lineage.isWriteTime(rel, column)
                        && block.outputs().get(column).pieces().get(0) instanceof Expr.Verbatim time
                ? Optional.of(time)
                : Optional.empty();
    }

    /** The select list of a block, with each output written by the caller. */
    String of(Select block, Function<Expr, String> outputs) {
        String start = block.distinct()
                ? "SELECT DISTINCT "
                : block.distinctOn().isEmpty()
                        ? "SELECT "
                        : block.distinctOn().stream()
                                .map(writer()::standalone)
                                .collect(joining(", ", "SELECT DISTINCT ON (", ") "));
        return IntStream.range(0, block.outputs().size())
                .mapToObj(i -> named(
                        outputs.apply(block.outputs().get(i)), block.columns().get(i)))
                .collect(joining(", ", start, ""));
    }

    private String named(String sql, Column column) {
        return column.name().text().isEmpty() ? sql : sql + " AS " + dialect.quote(column.name());
    }

    private SqlWriter writer() {
        return SqlWriter.plain(dialect.rules());
    }
}

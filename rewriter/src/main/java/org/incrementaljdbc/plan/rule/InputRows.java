package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.incrementaljdbc.query.Condition;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/** Cuts the joined and filtered rows of a block that has no groups, and writes the rest of the block over that stage. */
final class InputRows {
    /** The rest may have subqueries that read other stages, and name these rows. */
    static final String ALIAS = "_input";

    private final Select block;
    private final Stages stages;
    private final StageColumns columns;

    InputRows(Select block, Stages stages) {
        this.block = block;
        this.stages = stages;
        columns = new StageColumns(stages.dialect(), ALIAS);
        stages.rowKeys(block).forEach(key -> columns.add("id", key));
    }

    /** Whether the block reads a source's rows, and can be written over a copy of their columns. */
    static boolean suits(Select block, Stages stages) {
        return block.groupKeys() == null
                && !block.isLimited()
                && block.distinctOn().isEmpty()
                && block.items().stream().anyMatch(item -> stages.readsSource(item.rel()))
                && block.expressions().stream().noneMatch(expr -> expr.has(Expr.Trait.WHOLE_ROW))
                && stages.canCut(block);
    }

    /** Computes an expression in the stage, and returns its column. */
    String add(String role, String sql) {
        return columns.add(role, sql);
    }

    /** A writer for the rest. It selects in the stage each column that it writes. */
    SqlWriter writer(SqlWriter base) {
        return base.writingAliasesOut()
                .replacing(piece -> piece instanceof Expr.Reference column
                                && block.items().contains(column.ref().item())
                        ? columns.add("value", base.qualified(column.ref()))
                        : null);
    }

    /** The rest's select list. An output that looks into a source is computed in the stage, unless it must stay. */
    String selectList(SqlWriter writer, Predicate<Expr> stays) {
        return stages.lists()
                .of(
                        block,
                        output -> !stays.test(output)
                                        && !output.has(Expr.Trait.WINDOW)
                                        && !output.has(Expr.Trait.SET_RETURNING)
                                        && output.subqueries().stream()
                                                .anyMatch(subquery -> stages.readsSource(subquery.rel()))
                                ? columns.add("value", output)
                                : writer.text(output));
    }

    /** A block's ORDER BY under a select list that is written anew, or nothing. */
    static String order(Select block, SqlWriter writer) {
        String keys = block.ordering().keys().stream()
                .map(key -> (key.output() < 0 ? writer.text(key.expr()) : String.valueOf(key.output() + 1))
                        + key.direction())
                .collect(joining(", "));
        return keys.isEmpty() ? "" : "\nORDER BY " + keys;
    }

    /** Cuts the stage once all its columns are known, with some of the block's conditions, and returns it as an item of FROM. */
    Optional<String> cut(List<Condition> where) {
        return stages.cut(columns.over(block.withWhere(where), 0)).map(stage -> Stages.renamed(stage, ALIAS));
    }
}

package org.incrementaljdbc.plan.program;

import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.Check;
import org.incrementaljdbc.syntax.TableName;

/** One thing that a {@link Program} does. */
public sealed interface Instruction {
    /** Runs its instructions only if the guard finds something. A work table that they would have filled counts as empty. */
    record IfAny(Guard guard, List<Instruction> then) implements Instruction {}

    /** An instruction that comes to a list of statements. Those are written when it is its turn, as some engines look at work tables first. */
    sealed interface Statements extends Instruction {
        List<Step> steps(Dialect dialect);
    }

    /** A statement that the dialect has written already. */
    record Send(Step step) implements Statements {
        @Override
        public List<Step> steps(Dialect dialect) {
            return List.of(step);
        }
    }

    /** Looks for rows that violate a check. The query gives how many there are, and then one of them. */
    record FindViolations(Check check, String query) implements Statements {
        @Override
        public List<Step> steps(Dialect dialect) {
            return List.of(Step.of("check " + check.name(), query));
        }
    }

    /** Stores a query's rows for the rest of the run. */
    record FillWorkTable(String name, TableName table, String query, List<Column> lookedUpBy) implements Statements {
        @Override
        public List<Step> steps(Dialect dialect) {
            return dialect.stage(name, table, query, lookedUpBy);
        }
    }

    /** Adds a query's rows to a work table. */
    record ExtendWorkTable(String name, TableName table, String query) implements Statements {
        @Override
        public List<Step> steps(Dialect dialect) {
            return List.of(new Step(name, dialect.extend(table, query), Step.Effect.FILLS));
        }
    }

    /**
     * Makes a lasting table out of a query's rows.
     *
     * @param columns those that it must have; empty for a helper table, which takes what the engine gives it
     */
    record CreateTable(String name, TableName table, String query, List<Column> columns) implements Statements {
        @Override
        public List<Step> steps(Dialect dialect) {
            return columns.isEmpty()
                    ? dialect.createTable(name, table, query)
                    : dialect.createTable(name, table, query, columns);
        }
    }

    /**
     * Rewrites the partitions that have a change, if the engine can name them, and otherwise sends another statement.
     *
     * @param on pairs a row of the table with a row of {@code changes} that replaces or deletes it
     */
    record OverwritePartitions(
            TableName table, List<Column> columns, String changes, String on, List<Column> partitionBy, Step otherwise)
            implements Statements {
        @Override
        public List<Step> steps(Dialect dialect) {
            return List.of(((SingleStatementDialect) dialect)
                    .overwrite(table, columns, changes, on, partitionBy)
                    .map(sql -> Step.of(otherwise.name(), sql))
                    .orElse(otherwise));
        }
    }
}

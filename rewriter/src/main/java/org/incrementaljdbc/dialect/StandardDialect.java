package org.incrementaljdbc.dialect;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.dialect.Step.Effect;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Lookback;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** What most engines spell alike. */
public abstract class StandardDialect implements Dialect {
    @Override
    public String nullSafeEquals(String left, String right, SqlType type) {
        return "(" + left + " IS NOT DISTINCT FROM " + right + ")";
    }

    @Override
    public boolean nullSafeEqualsIsQuick() {
        return true;
    }

    @Override
    public String cast(String expression, SqlType type) {
        return type.equals(SqlType.UNKNOWN) ? expression : "CAST(" + expression + " AS " + type.sql() + ")";
    }

    @Override
    public String toText(String expression) {
        return "CAST(" + expression + " AS varchar)";
    }

    @Override
    public String minus(String expression, SqlType type, Lookback lookback) {
        if (lookback instanceof Lookback.Span span) {
            String months = span.months() == 0 ? "" : " - " + interval(Long.toString(span.months()), "month");
            return cast(expression + months + " - " + interval(span.seconds().toPlainString(), "second"), type);
        }
        String amount = " - " + ((Lookback.Amount) lookback).value().toPlainString();
        // A narrow integer could overflow.
        return type.kind() == SqlType.Kind.INTEGER
                ? "CAST(" + expression + " AS decimal(38, 0))" + amount
                : type.isExactNumber() ? expression + amount : cast(expression + amount, type);
    }

    protected String interval(String count, String unit) {
        return "INTERVAL '" + count + " " + unit + "'";
    }

    @Override
    public String truncate(String time, SqlType type, String unit) {
        return cast("date_trunc('" + unit + "', " + time + ")", type);
    }

    @Override
    public String next(String start, SqlType type, String unit, int periods) {
        if (unit.equals("week")) {
            return next(start, type, "day", periods * 7); // Standard intervals have no weeks.
        }
        return cast(start + (periods < 0 ? " - " : " + ") + interval(Integer.toString(Math.abs(periods)), unit), type);
    }

    @Override
    public String writtenSince(String horizon, boolean ofEveryRow) {
        return "1 = 1";
    }

    @Override
    public Optional<String> notANumber(SqlType type) {
        return Optional.empty();
    }

    @Override
    public Optional<String> average(String sum, String count, SqlType type) {
        return Optional.empty();
    }

    @Override
    public String derivedTable(String query, String alias, List<Column> columns) {
        return rules().derivedTable("(\n" + query + "\n)", alias, Column.names(columns));
    }

    @Override
    public List<Step> discard(List<TableName> workTables) {
        return workTables.stream()
                .map(table -> Step.of(
                        "drop a work table",
                        new Operation.DropWorkTables(List.of(table), "DROP TABLE " + quote(table))))
                .toList();
    }

    @Override
    public List<Step> createTable(String name, TableName table, String query) {
        return List.of(Step.of(name, Operation.CreateTable.lasting(table, "CREATE TABLE " + quote(table), query)));
    }

    @Override
    public List<Step> analyze(TableName table) {
        return List.of();
    }

    @Override
    public List<Step> addPrimaryKey(TableName table, Name constraint, List<Column> key) {
        return List.of();
    }

    @Override
    public Step dropTable(TableName table) {
        return Step.of("drop " + table.name(), new Operation.DropTable(table, "DROP TABLE IF EXISTS " + quote(table)));
    }

    @Override
    public Step clear(TableName table) {
        return Step.of("empty " + table.name(), new Operation.Change(table, "DELETE FROM " + quote(table)));
    }

    @Override
    public Operation delete(TableName table, String condition) {
        return new Operation.Change(table, "DELETE FROM " + quote(table) + " AS _old\nWHERE " + condition);
    }

    /** Three statements, not one MERGE: each gives its own count, and each can probe the key's index. */
    @Override
    public List<Step> merge(Merge merge) {
        List<Step> steps = new ArrayList<>(deletes(merge));
        steps.addAll(updates(merge));
        String missing = merge.key().missing(list(merge.columns()), merge.fresh(), quote(merge.table()), List.of());
        steps.add(new Step("insert new rows", insert(merge.table(), merge.columns(), missing), Effect.INSERTS));
        return steps;
    }

    @Override
    public List<Step> updates(Merge merge) {
        return merge.key().arms().stream()
                .filter(any -> !merge.updated().isEmpty())
                .map(arm -> merge.key().gate(arm, merge.fresh())
                        + merge.key().on(arm, Merge.OLD, Merge.NEW)
                        + (merge.allDiffer() ? "" : "\n  AND " + merge.differs()))
                .map(condition -> new Step(
                        "update rows that differ",
                        new Operation.Change(merge.table(), update(merge, condition)),
                        Effect.UPDATES))
                .toList();
    }

    protected final String assignments(Merge merge) {
        return merge.updated().stream()
                .map(column -> quote(column.name()))
                .map(name -> name + " = _new." + name)
                .collect(joining(", "));
    }

    protected String update(Merge merge, String condition) {
        return """
                UPDATE %s AS _old SET %s
                FROM %s AS _new
                WHERE %s""".formatted(quote(merge.table()), assignments(merge), merge.fresh(), condition);
    }
}

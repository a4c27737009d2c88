package org.incrementaljdbc.plan.rule;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;

/** The select list of a stage that a rule is writing. An expression that is asked for twice gets one column. */
final class StageColumns {
    private final Dialect dialect;
    private final String alias;
    private final String prefix;
    private final Map<String, Name> names = new LinkedHashMap<>();

    StageColumns(Dialect dialect) {
        this(dialect, Stages.ALIAS);
    }

    StageColumns(Dialect dialect, String alias) {
        this(dialect, alias, "");
    }

    private StageColumns(Dialect dialect, String alias, String prefix) {
        this.alias = alias;
        this.dialect = dialect;
        this.prefix = prefix;
    }

    /** For rows that will be joined to the user's tables. Their names must not be those of any other item's columns. */
    static StageColumns joined(Dialect dialect, String alias, int place) {
        return new StageColumns(dialect, alias, Helpers.PREFIX + place + "_");
    }

    /** Selects an expression, and returns how a query over the stage names it. The column's name starts with its role. */
    String add(String role, String sql) {
        Name name = names.computeIfAbsent(sql, any -> new Name(prefix + role + "_" + (names.size() + 1)));
        return alias + "." + dialect.quote(name);
    }

    String add(String role, Expr expr) {
        SqlWriter writer = SqlWriter.plain(dialect.rules());
        return add(
                role,
                expr.column()
                        .map(writer::qualified)
                        .orElseGet(() -> writer.standalone(expr).strip()));
    }

    int size() {
        return names.size();
    }

    /** The stage's query over a block's FROM and WHERE, grouped by its first columns if there are any to group by. */
    String over(Select block, int groupKeys) {
        return over(SqlWriter.plain(dialect.rules()).writingAliasesOut().body(block), groupKeys);
    }

    String over(String body, int groupKeys) {
        String list = names.entrySet().stream()
                .map(column -> column.getKey() + " AS " + dialect.quote(column.getValue()))
                .collect(joining(", "));

        return "SELECT " + (list.isEmpty() ? "1 AS " + dialect.quote(new Name("one")) : list)
                + body
                + (groupKeys == 0
                        ? ""
                        : dialect.groupByFirst(List.copyOf(names.keySet()).subList(0, groupKeys)));
    }
}

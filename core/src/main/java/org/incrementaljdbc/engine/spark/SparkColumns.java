package org.incrementaljdbc.engine.spark;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.engine.spark.SparkCatalog.RULES;

import java.util.Collections;
import java.util.List;
import org.incrementaljdbc.dialect.spark.SparkDialect;
import org.incrementaljdbc.dialect.spark.SparkTypes;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** Columns as DESCRIBE gives them, and what it leaves out of their types. */
record SparkColumns(Session session) {
    /** How DESCRIBE ends a struct of over 25 fields. */
    private static final String CUT_SHORT = " more field";

    List<Column> ofTable(TableName table, Description description) {
        return padded(whole(description.columns(), RULES.quote(table)), table);
    }

    List<Column> ofQuery(String query) {
        return whole(
                session.query(
                        SparkDialect.describing(query), row -> SparkTypes.column(row.getString(1), row.getString(2))),
                "(" + query + ") AS _described");
    }

    private List<Column> whole(List<Column> described, String relation) {
        return described.stream()
                .map(column -> {
                    if (!column.type().sql().contains(CUT_SHORT)) {
                        return column;
                    }
                    String sql = "SELECT typeof(first(%s)) FROM %s WHERE false"
                            .formatted(RULES.quote(column.name()), relation);
                    return SparkTypes.column(
                            column.name().text(), session.strings(sql).get(0));
                })
                .toList();
    }

    /** DESCRIBE calls a Delta table's {@code char(n)} a string. It shows in that the other side of a comparison is padded. */
    private List<Column> padded(List<Column> columns, TableName table) {
        List<Column> texts = columns.stream()
                .filter(column -> column.type().kind() == SqlType.Kind.TEXT
                        && !column.name().text().contains("${"))
                .toList();
        if (texts.isEmpty()) {
            return columns;
        }
        List<String> names =
                texts.stream().map(column -> RULES.quote(column.name())).toList();
        String sql = "SELECT concat(%s) FROM (SELECT %s FROM %s WHERE false UNION ALL SELECT %s)"
                .formatted(
                        names.stream()
                                .map(name -> "if(" + name + " = '', 's', 'c')")
                                .collect(joining(", ")),
                        String.join(", ", names),
                        RULES.quote(table),
                        String.join(", ", Collections.nCopies(names.size(), "''")));
        String kinds = session.strings(sql).get(0);
        return columns.stream()
                .map(column -> texts.contains(column) && kinds.charAt(texts.indexOf(column)) == 'c'
                        ? new Column(column.name(), column.type().padded(), true)
                        : column)
                .toList();
    }
}

package org.incrementaljdbc.dialect.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Name;

/**
 * Puts text on its way to a table in a form that Delta stores as it is.
 *
 * <p>Spark shows {@code varchar(n)} and {@code char(n)} as strings, but a table made from them takes over the limit, and Delta
 * cannot MERGE from or into a {@code char(n)}. A cast drops the length.
 *
 * @param partitionColumns those in which an empty string would become NULL, so that it fails the statement
 */
record Storable(SparkDialect dialect, List<Name> partitionColumns) {
    /** A parenthesised query for the columns of a FROM item. */
    String rows(String from, List<Column> columns) {
        return "(SELECT " + list(columns) + " FROM " + from + ")";
    }

    /** The same for a relation whose rows also have a sign. */
    String changes(String relation, List<Column> columns) {
        return "(SELECT " + SingleStatementDialect.SIGN + ", " + list(columns) + " FROM " + relation + " AS _signed)";
    }

    private String list(List<Column> columns) {
        return columns.stream().map(this::item).collect(joining(", "));
    }

    private String item(Column column) {
        String name = dialect.quote(column.name());
        if (column.type().kind() != SqlType.Kind.TEXT) {
            return name;
        } else if (dialect.rules().indexOf(partitionColumns, column.name()) < 0) {
            return dialect.toText(name) + " AS " + name;
        }
        String refusal =
                requireNonNull(Problem.EMPTY_PARTITION.with(column.name()).getMessage());
        return "IF(%1$s = '', raise_error(%2$s), %1$s) AS %1$s"
                .formatted(name, dialect.rules().literal(refusal));
    }
}

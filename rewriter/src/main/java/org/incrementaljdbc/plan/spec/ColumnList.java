package org.incrementaljdbc.plan.spec;

import java.util.List;
import java.util.stream.IntStream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Query;
import org.incrementaljdbc.syntax.Name;

/** Applies the names in {@code CREATE INCREMENTAL TABLE t (a, b)}. Inside the SELECT its own names still hold. */
final class ColumnList {
    private ColumnList() {}

    static Query apply(List<Name> names, Query query) {
        List<Column> selected = query.described();
        if (names.isEmpty()) {
            return query;
        } else if (names.size() != selected.size()) {
            throw Problem.COLUMN_COUNT.with(names.size(), selected.size());
        }
        return query.describedAs(IntStream.range(0, names.size())
                .mapToObj(i -> selected.get(i).named(names.get(i)))
                .toList());
    }
}

package org.incrementaljdbc.plan.write;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;

/** How a query's columns fit the table's, which may be more, fewer or of other types. Positions are the query's. */
public final class ColumnMapping {
    private final Target target;
    private final Dialect dialect;
    private final List<Column> tableColumns;

    /** The table's columns that the query fills. */
    private final NavigableMap<Integer, Column> written = new TreeMap<>();

    public ColumnMapping(Target target, List<Column> tableColumns) {
        this.target = target;
        this.tableColumns = tableColumns;
        dialect = target.dialect();
        List<Column> outputs = target.query().columns();
        for (int i = 0; i < outputs.size(); i++) {
            int found = dialect.rules()
                    .indexOf(Column.names(tableColumns), outputs.get(i).name());
            if (found >= 0) {
                written.put(
                        i,
                        new Column(
                                outputs.get(i).name(),
                                tableColumns.get(found).type(),
                                outputs.get(i).nullable()));
            }
        }
    }

    public Set<Integer> positions() {
        return written.keySet();
    }

    public boolean fillsEveryColumn() {
        return Column.names(tableColumns).equals(Column.names(columns()));
    }

    public boolean needsCasts() {
        return written.keySet().stream().anyMatch(this::needsCast);
    }

    private boolean needsCast(int position) {
        return !target.query()
                .columns()
                .get(position)
                .type()
                .sql()
                .equals(column(position).type().sql());
    }

    /** The rows in the table's own types. A value that would not survive that is an error. */
    public String converted(ProgramBuilder program, String rows) {
        if (!needsCasts()) {
            return rows;
        }
        List<String> values = new ArrayList<>();
        written.forEach((position, column) -> {
            String name = dialect.quote(column.name());
            values.add(needsCast(position) ? dialect.cast(name, column.type()) + " AS " + name : name);
            if (needsCast(position)) {
                program.add(Conversions.check(
                        dialect, rows, target.query().columns().get(position), column.type()));
            }
        });
        return "(SELECT " + String.join(", ", values) + " FROM " + rows + " AS _raw)";
    }

    public List<Column> columns() {
        return List.copyOf(written.values());
    }

    public List<Column> columns(List<Integer> positions) {
        return positions.stream().map(this::column).toList();
    }

    public Column column(int position) {
        return requireNonNull(written.get(position));
    }

    /** The type that the table gives a column, which an adopted one may have chosen for itself. */
    SqlType storedType(Column column) {
        int found = dialect.rules().indexOf(Column.names(tableColumns), column.name());
        return (found < 0 ? column : tableColumns.get(found)).type();
    }
}

package org.incrementaljdbc.dialect.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;

/** Each index is optional, since a B-tree takes no value over a third of a page, nor an expression that reads the time zone. */
record PostgresIndexes(Dialect dialect) {
    /** A key becomes the primary key where it can. If the table has one already, or an old row has a NULL, a unique index does. */
    List<Step> create(Index index) {
        if (!index.isKeyWithoutNulls()) {
            return plain(index, "");
        }
        Step primary = dialect.addPrimaryKey(index.table(), index.name(), index.columns())
                .get(0);
        return Stream.concat(
                        Stream.of(new Step("declare its primary key", primary.operation(), Step.Effect.OPTIONAL)),
                        plain(index, "IF NOT EXISTS ").stream())
                .toList();
    }

    private List<Step> plain(Index index, String condition) {
        String sql = "CREATE %sINDEX %s%s ON %s (%s)%s"
                .formatted(
                        index.unique() ? "UNIQUE " : "",
                        condition,
                        dialect.quote(index.name()),
                        dialect.quote(index.table()),
                        String.join(", ", index.keys()),
                        index.unique() ? " NULLS NOT DISTINCT" : "");
        return List.of(new Step("index " + index.table().name(), sql, Step.Effect.OPTIONAL));
    }

    /** With several nullable columns, keys are matched as arrays. The index is empty until a key has a NULL. */
    List<Step> createForNulls(Index index) {
        List<Column> key = index.keys().stream()
                .flatMap(name -> index.columns().stream()
                        .filter(column -> dialect.quote(column.name()).equals(name)))
                .toList();
        List<String> areNull = key.stream()
                .filter(Column::nullable)
                .map(column -> dialect.isNull(dialect.quote(column.name()), column.type()))
                .toList();
        if (areNull.size() < 2 || key.size() < index.keys().size()) {
            return List.of();
        }
        String sql = "CREATE INDEX %s ON %s (%s) WHERE %s"
                .formatted(
                        dialect.quote(Index.ofNulls(index.name())),
                        dialect.quote(index.table()),
                        key.stream()
                                .map(column -> (column.nullable() ? "(ARRAY[%s])" : "%s")
                                        .formatted(dialect.quote(column.name())))
                                .collect(joining(", ")),
                        String.join(" OR ", areNull));
        return List.of(new Step("index its keys that have a NULL", sql, Step.Effect.OPTIONAL));
    }
}

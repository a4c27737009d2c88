package org.incrementaljdbc.dialect.spark;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.dialect.SingleStatementDialect.SIGN;
import static org.incrementaljdbc.dialect.lakehouse.LakehouseDialect.FENCE;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.lakehouse.LakehouseDialect;
import org.incrementaljdbc.dialect.lakehouse.WorkTableReader;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Writes anew the partitions that have a change, if literals can name them. */
record ReplaceWhere(SparkDialect dialect, WorkTableReader reader, List<Column> partitionBy) {
    /** Each is a term of the predicate, which the table's log keeps. */
    private static final int MOST_PARTITIONS = 200;

    /** The fence has a row of its own, since partitions that are emptied have none to carry it. */
    Optional<String> statement(TableName table, List<Column> columns, String changes, String on) {
        return partitionsIn(changes).map(partitions -> """
                        INSERT INTO %1$s REPLACE WHERE %2$s
                        SELECT %3$s FROM (SELECT * FROM %1$s WHERE %2$s) AS _old LEFT ANTI JOIN %4$s AS _new ON %5$s
                        UNION ALL SELECT %3$s FROM %9$s AS _gained WHERE %6$s >= 0
                        UNION ALL SELECT %7$s WHERE NOT (%8$s)""".formatted(
                        dialect.quote(table),
                        partitions,
                        dialect.list(columns),
                        changes,
                        on,
                        SIGN,
                        String.join(", ", Collections.nCopies(columns.size(), "NULL")),
                        FENCE,
                        dialect.storable(table).changes(changes, columns)));
    }

    /** REPLACE WHERE takes no subquery. */
    private Optional<String> partitionsIn(String changes) {
        if (!partitionBy.stream().map(Column::type).allMatch(LakehouseDialect::hasLiterals)) {
            return Optional.empty();
        }
        String texts = partitionBy.stream()
                .map(column -> dialect.literalText(dialect.quote(column.name()), column.type()))
                .collect(joining(", "));
        Optional<List<List<@Nullable String>>> found =
                reader.rows("SELECT DISTINCT %s FROM %s LIMIT %d".formatted(texts, changes, MOST_PARTITIONS + 1));
        if (found.isEmpty()) {
            return Optional.of("/* the partitions that differ */ false");
        }
        return found.filter(values ->
                        values.size() <= MOST_PARTITIONS && values.stream().allMatch(LakehouseDialect::isIntact))
                .map(values -> values.stream().map(this::isPartition).sorted().collect(joining(" OR ")));
    }

    /** Never NULL, since Delta keeps the rows for which the predicate's negation is true. */
    private String isPartition(List<@Nullable String> values) {
        return IntStream.range(0, partitionBy.size())
                .mapToObj(i -> {
                    Column column = partitionBy.get(i);
                    String value = values.get(i);
                    return dialect.quote(column.name())
                            + (value == null
                                    ? " IS NULL"
                                    : " <=> "
                                            + dialect.literal(
                                                    value, column.type().sql()));
                })
                .collect(joining(" AND "));
    }
}

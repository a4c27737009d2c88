package org.incrementaljdbc.workload;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The rows of TPC-DS. Its demographics and calendar have one size at every scale, so below scale 1, where they would
 * outweigh the facts, they are cut down. The generator makes no less than scale 0.01, so below that only some of its
 * facts are taken.
 */
final class TpcdsGenerator {
    private static final long DEMOGRAPHICS = 1_920_800;

    /** The first so many have every gender, marital status, education, purchase estimate and credit rating. */
    private static final long FEWEST_DEMOGRAPHICS = 5600;

    /** The places in the calendar of 1 January 1997 and 2004. The sales lie between. */
    private static final long FIRST_DAY = 35_429;

    private static final long LAST_DAY = 37_985;

    private static final double LEAST_SCALE = 0.01;
    private static final int TICKETS_IN_A_BLOCK = 3;

    private final double scale;
    private final long demographics;

    TpcdsGenerator(double scale) {
        this.scale = scale;
        this.demographics = Math.max(FEWEST_DEMOGRAPHICS, Math.round(DEMOGRAPHICS * Math.min(scale, 1)));
    }

    static String sqlType(Column column) {
        ColumnType type = column.getType();
        return switch (type.getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "int";
            case DATE -> "date";
            case TIME -> "time";
            case DECIMAL ->
                "decimal(%s, %s)"
                        .formatted(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
            case CHAR -> "char(" + type.getPrecision().orElseThrow() + ")";
            case VARCHAR -> "varchar(" + type.getPrecision().orElseThrow() + ")";
        };
    }

    Iterable<List<@Nullable Object>> rows(Table table) {
        Column[] columns = table.getColumns();
        List<Column> thinnedBy = Stream.of(columns)
                .filter(column -> column.getName().matches(".*_(ticket|order)_number|inv_item_sk"))
                .toList();
        return () -> StreamSupport.stream(generate(table).spliterator(), false)
                .map(rowAndChildren -> rowAndChildren.get(0))
                .filter(row -> thinnedBy.stream().allMatch(column -> isTaken(row.get(column.getPosition()))))
                .map(row -> parse(columns, row))
                .iterator();
    }

    /** A sale and its returns share their number, so they are taken together. */
    private boolean isTaken(String number) {
        return Long.parseLong(number) / TICKETS_IN_A_BLOCK % Math.max(1, Math.round(LEAST_SCALE / scale)) == 0;
    }

    private Results generate(Table table) {
        Session session = Session.getDefaultSession().withScale(scale).withTable(table);
        if (table == Table.CUSTOMER_DEMOGRAPHICS) {
            return Results.constructResults(table, 1, demographics, session);
        }
        return table == Table.DATE_DIM && scale < 1
                ? Results.constructResults(table, FIRST_DAY, LAST_DAY, session)
                : Results.constructResults(table, session);
    }

    private List<@Nullable Object> parse(Column[] columns, List<String> texts) {
        List<@Nullable Object> row = new ArrayList<>();
        for (Column column : columns) {
            String text = texts.get(column.getPosition());
            row.add(text == null ? null : parse(column, text));
        }
        return row;
    }

    private Object parse(Column column, String text) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER ->
                column.getName().endsWith("_cdemo_sk")
                        ? (Long.parseLong(text) - 1) % demographics + 1
                        : Long.parseLong(text);
            case INTEGER -> Integer.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case DECIMAL ->
                new BigDecimal(text).setScale(column.getType().getScale().orElseThrow());
            case CHAR, VARCHAR, TIME -> text;
        };
    }
}

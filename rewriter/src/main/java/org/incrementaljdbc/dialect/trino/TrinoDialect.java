package org.incrementaljdbc.dialect.trino;

import static java.util.stream.Collectors.joining;

import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.dialect.lakehouse.LakehouseDialect;
import org.incrementaljdbc.dialect.lakehouse.WorkTableReader;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Grammar;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Lookback;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/** Trino 434 and later, writing to Iceberg. */
public final class TrinoDialect extends LakehouseDialect {
    /** The comment that each lasting table starts with. It tells an unfinished build from a table of the user's. */
    public static final String COMMENT = "Built by incremental-jdbc";

    private static final Grammar GRAMMAR = new Grammar(LexicalRules.STANDARD, true, false, false, false);

    public TrinoDialect(String run, WorkTableReader reader) {
        super(run, reader);
    }

    @Override
    public Grammar grammar() {
        return GRAMMAR;
    }

    @Override
    public boolean altersOnStoring(SqlType type) {
        return TrinoTypes.isAltered(type);
    }

    /**
     * Alone, IS NOT DISTINCT FROM makes a cross join. The {@code =} gives the join something to hash. The
     * arithmetic keeps Trino from making a dynamic filter of it, which can lose the rows with NULL (trinodb/trino#25943).
     */
    @Override
    public String nullSafeEquals(String left, String right, SqlType type) {
        String same = "abs(CAST(" + super.nullSafeEquals(left, right, type) + " AS integer)) > 0";
        String filler = switch (type.kind()) {
            case INTEGER, DECIMAL -> cast("0", type);
            case TEXT -> "''";
            case DATE, TIMESTAMP -> cast("DATE '2000-01-01'", type);
            default -> null;
        };
        if (filler != null) {
            return "(coalesce(%1$s, %3$s) = coalesce(%2$s, %3$s) AND %4$s)".formatted(left, right, filler, same);
        }
        // NaN does not equal itself, and 0 and -0 are one key.
        String spelling = switch (type.kind()) {
            case FLOAT -> "coalesce(CAST(%s + 0 AS varchar), '')";
            case SORTABLE -> "coalesce(" + text("%s", type) + ", '')";
            default -> null;
        };
        return spelling == null
                ? "(" + same + ")"
                : "(" + spelling.formatted(left) + " = " + spelling.formatted(right) + " AND " + same + ")";
    }

    @Override
    public String identical(List<Column> columns, String leftAlias, String rightAlias) {
        List<String> left = qualify(leftAlias, columns);
        List<String> right = qualify(rightAlias, columns);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    SqlType type = columns.get(i).type();
                    return type.kind() == SqlType.Kind.FLOAT
                            ? "coalesce(%s, '') = coalesce(%s, '')"
                                    .formatted(text(left.get(i), type), text(right.get(i), type))
                            : nullSafeEquals(left.get(i), right.get(i), type);
                })
                .collect(joining(" AND "));
    }

    @Override
    public Optional<String> checksum(String image) {
        return Optional.of("to_hex(checksum(" + image + "))");
    }

    /** Text, since a ROW with a NULL in it cannot be sorted. */
    @Override
    public String image(List<Column> columns, String alias) {
        return columns.stream()
                .map(column -> text(alias + "." + quote(column.name()), column.type()))
                .collect(joining(", ", "json_format(CAST(ARRAY[", "] AS json))"));
    }

    /** A spelling that is the same before and after Iceberg has stored the value, and differs for any other value. */
    private String text(String value, SqlType type) {
        return switch (type.kind()) {
            case FLOAT -> "to_hex(to_ieee754_64(" + value + "))";
            case OTHER -> "json_format(CAST(" + value + " AS json))";
            case TIMESTAMP -> toText(cast(isInstant(type) ? "at_timezone(" + value + ", 'UTC')" : value, type));
            default -> type.sql().equals("varbinary") ? "to_hex(" + value + ")" : toText(value);
        };
    }

    @Override
    protected Optional<String> withOffset(String value, SqlType type) {
        return isInstant(type) ? Optional.of(text(value, type)) : Optional.empty();
    }

    private static boolean isInstant(SqlType type) {
        return type.isTime() && type.sql().endsWith("zone");
    }

    /** An interval has no microseconds, and none shorter than a day can be taken from a date. */
    @Override
    public String minus(String expression, SqlType type, Lookback lookback) {
        if (!(lookback instanceof Lookback.Span span)) {
            return super.minus(expression, type, lookback);
        }
        String time = type.kind() == SqlType.Kind.DATE ? "CAST(" + expression + " AS timestamp)" : expression;
        String millis =
                span.seconds().movePointRight(3).setScale(0, RoundingMode.UP).toPlainString();
        String months = span.months() == 0 ? time : "date_add('month', -" + span.months() + ", " + time + ")";
        return cast("date_add('millisecond', -" + millis + ", " + months + ")", type);
    }

    /** Adding an interval of a day would add 24 hours, even where the clocks change. */
    @Override
    public String next(String start, SqlType type, String unit, int periods) {
        return cast("date_add('" + unit + "', " + periods + ", " + inSessionZone(start, type) + ")", type);
    }

    @Override
    public String truncate(String time, SqlType type, String unit) {
        return super.truncate(inSessionZone(time, type), type, unit);
    }

    /** Each value carries a zone of its own, by which it would otherwise be cut into days. */
    @Override
    public String inSessionZone(String time, SqlType type) {
        return isInstant(type) ? "at_timezone(" + time + ", current_timezone())" : time;
    }

    @Override
    public String isPlausible(String stamp, SqlType type) {
        return type.isTime()
                ? stamp + " <= " + cast("current_timestamp(6)", type)
                : type.isExactNumber() ? stamp + " IS NOT NULL" : "is_finite(" + stamp + ")";
    }

    @Override
    public List<Step> stage(String name, TableName work, String query, List<Column> lookedUpBy) {
        return List.of(new Step(
                name, Operation.CreateTable.work(work, "CREATE TABLE " + quote(work), query), Step.Effect.FILLS));
    }

    @Override
    public List<Step> createTable(String name, TableName table, String query) {
        String head = "CREATE TABLE %s COMMENT '%s'".formatted(quote(table), COMMENT);
        return List.of(new Step(name, Operation.CreateTable.lasting(table, head, fenced(query)), Step.Effect.FILLS));
    }

    /** DELETE takes no alias. */
    @Override
    public Operation delete(TableName table, String condition) {
        Tokens tokens = Tokens.of(condition, rules());
        String named = IntStream.range(0, tokens.size())
                .mapToObj(i -> tokens.gapBefore(i)
                        + (tokens.hasAt(i, Merge.OLD, ".")
                                ? quote(table)
                                : tokens.get(i).text()))
                .collect(joining());
        return new Operation.Change(table, "DELETE FROM " + quote(table) + "\nWHERE " + FENCE + " AND (" + named + ")");
    }

    @Override
    public Operation insert(TableName table, List<Column> columns, String query) {
        return super.insert(table, columns, fenced(query));
    }

    @Override
    public String now() {
        return "current_timestamp(6)";
    }
}

package org.incrementaljdbc.plan.write;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.NumberRange;
import org.incrementaljdbc.query.SqlType;

/** Keeps a change of type from rounding or cutting a value. */
public final class Conversions {
    private Conversions() {}

    public static Step check(Dialect dialect, String rows, Column column, SqlType to) {
        return new Step("check that values fit", lossyValue(dialect, rows, column, to), Step.Effect.FINDS_LOSSY_VALUE);
    }

    /** A query for a value of the column that does not come back as it was from the other type. */
    public static String lossyValue(Dialect dialect, String rows, Column column, SqlType to) {
        String value = dialect.quote(column.name());
        String back = dialect.cast(dialect.cast(value, to), column.type());
        String differs = column.type().isSortable()
                ? back + " <> " + value
                : dialect.toText(back) + " <> " + dialect.toText(value);
        List<String> overflows = overflows(value, column.type(), to);
        if (!overflows.isEmpty()) {
            // The cast would fail, with an error that names neither column nor value. NaN sorts last, and may fit.
            differs = "CASE WHEN (%s) AND %s <> 'NaN' THEN 1 = 1 ELSE %s END"
                    .formatted(String.join(" OR ", overflows), dialect.toText(value), differs);
        }
        return "SELECT %s FROM %s AS _checked WHERE %s LIMIT 1".formatted(value, rows, differs);
    }

    /** Each limit is written as a value of the old type, so that the comparison itself cannot overflow. */
    private static List<String> overflows(String value, SqlType from, SqlType to) {
        List<String> conditions = new ArrayList<>();
        Optional<NumberRange> old = NumberRange.of(from.sql());
        NumberRange.of(to.sql()).filter(any -> from.isNumber() && to.isNumber()).ifPresent(range -> {
            int scale = Math.min(range.scale(), old.map(NumberRange::scale).orElse(range.scale()));
            if (old.isEmpty() || old.get().max().compareTo(range.max()) > 0) {
                conditions.add(value + " > " + literal(range.max(), scale));
            }
            if (old.isEmpty() || old.get().min().compareTo(range.min()) < 0) {
                conditions.add(value + " < " + literal(range.min(), scale));
            }
        });
        return conditions;
    }

    private static String literal(BigDecimal limit, int scale) {
        return limit.setScale(scale, RoundingMode.DOWN).toPlainString();
    }
}

package org.incrementaljdbc.plan;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.Select;
import org.incrementaljdbc.query.SqlWriter;

/**
 * A time at which to evaluate a query.
 *
 * @param readings the SQL to write in place of each reading of the clock
 */
public record AsOf(Function<Expr.Clock, String> readings) {
    public static final AsOf NOW = new AsOf(Expr.Clock::text);

    /** That long before the statement's own time. */
    public static AsOf secondsAgo(long seconds) {
        return seconds <= 0 ? NOW : new AsOf(clock -> earlier(clock.text(), seconds));
    }

    private static String earlier(String clock, long seconds) {
        String less = " - INTERVAL '" + seconds + "' SECOND";
        return switch (clock.toLowerCase(Locale.ROOT).replaceAll("\\(.*|\\s", "")) {
            case "current_date", "curdate", "today" -> "CAST(current_timestamp" + less + " AS date)";
            case "utc_date" -> "CAST(utc_timestamp()" + less + " AS date)";
            case "unix_timestamp" -> "(" + clock + " - " + seconds + ")";
            default -> "(" + clock + less + ")";
        };
    }

    public SqlWriter applyTo(SqlWriter writer) {
        return writer.replacing(piece -> piece instanceof Expr.Clock clock ? readings.apply(clock) : null);
    }

    public static boolean mattersTo(Rel rel) {
        return rel.descendants()
                .flatMap(node -> node.expressions().stream())
                .anyMatch(expr -> !expr.clocks().isEmpty());
    }

    /** The positions of the columns whose values are computed from the clock. */
    public static List<Integer> columnsOf(Rel rel) {
        return IntStream.range(0, rel.columns().size())
                .filter(i -> mattersTo(rel, i))
                .boxed()
                .toList();
    }

    private static boolean mattersTo(Rel rel, int column) {
        if (rel instanceof Rel.TableFunction function) {
            return mattersTo(function.call());
        }
        if (!(rel instanceof Select select)) {
            return rel.children().stream().anyMatch(branch -> mattersTo(branch, column));
        }
        return mattersTo(select.outputs().get(column));
    }

    private static boolean mattersTo(Expr output) {
        return output.has(Expr.Trait.CLOCK)
                || output.subqueries().stream().anyMatch(subquery -> mattersTo(subquery.rel()))
                || output.refs().stream().anyMatch(ref -> mattersTo(ref.item().rel(), ref.index()));
    }
}

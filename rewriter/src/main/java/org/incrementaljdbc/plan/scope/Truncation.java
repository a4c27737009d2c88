package org.incrementaljdbc.plan.scope;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.query.Expr;
import org.incrementaljdbc.query.Ref;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Tokens;

/**
 * An expression that cuts a time down to its day or month. No index finds its rows, but one on the time finds a range.
 *
 * @param time the column, as SQL
 */
public record Truncation(String time, SqlType type, String unit) {
    private static final Pattern FORMS = Pattern.compile(
            "(?:cast \\( @ as date \\)|@ :: date|date \\( @ \\)|date_trunc \\( '(day|month|year)' , @ \\)(?: :: date)?)");

    /** More than any change of the clocks. */
    private static final int SLACK_HOURS = 3;

    static Optional<Truncation> of(Expr expr, SqlWriter writer) {
        if (expr.refs().size() != 1 || expr.refs().get(0).column().type().kind() != SqlType.Kind.TIMESTAMP) {
            return Optional.empty();
        }
        Ref time = expr.refs().get(0);
        Tokens tokens = Tokens.of(writer.qualified(expr), writer.rules());
        String column = Tokens.of(writer.qualified(time), writer.rules()).normalised();
        Matcher form = FORMS.matcher((tokens.isParenthesised() ? tokens.inside(0) : tokens)
                .normalised()
                .replace(column, "@"));
        return form.matches()
                ? Optional.of(new Truncation(
                        writer.qualified(time), time.column().type(), requireNonNullElse(form.group(1), "day")))
                : Optional.empty();
    }

    /** A condition on the time that holds wherever the expression has one of the values in a table's column. */
    String near(String column, String table, Dialect dialect) {
        UnaryOperator<String> extreme =
                function -> dialect.cast("(SELECT " + function + "(" + column + ") FROM " + table + ")", type);
        return "%s BETWEEN %s AND %s"
                .formatted(
                        time,
                        dialect.next(extreme.apply("min"), type, "hour", -SLACK_HOURS),
                        dialect.next(dialect.next(extreme.apply("max"), type, unit, 1), type, "hour", SLACK_HOURS));
    }
}

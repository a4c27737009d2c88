package org.incrementaljdbc.statement;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Writes a prepared statement's values into its text, as literals that the engine types from their context. */
final class Parameters {
    private Parameters() {}

    static Tokens bind(Tokens tokens, List<@Nullable Object> values) {
        if (tokens.stream().noneMatch(token -> token.is("?") || token.is("??"))) {
            return tokens;
        }
        int verb = tokens.find(i -> !tokens.get(i).isAny(Set.of("explain", "analyze", "analyse")));
        if (!values.isEmpty()
                && !tokens.get(verb).is("refresh")
                && !tokens.get(verb).is("verify")) {
            throw Problem.PARAMETER.with("a definition, which is stored");
        }
        Iterator<@Nullable Object> next = values.iterator();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            text.append(tokens.gapBefore(i))
                    .append(
                            token.is("?")
                                    ? " " + literal(next.next(), tokens.rules()) + " "
                                    : token.is("??") ? "?" : token.text());
        }
        return Tokens.of(text.toString(), tokens.rules(), tokens.place(0));
    }

    private static String literal(@Nullable Object value, LexicalRules rules) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            return "(" + value + ")";
        } else if (value instanceof LocalDateTime time) {
            return rules.literal(
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '));
        } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return rules.literal(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format((Temporal) value));
        } else if (value instanceof CharSequence
                || value instanceof Character
                || value instanceof Number
                || value instanceof UUID
                || value instanceof LocalDate
                || value instanceof LocalTime
                || value instanceof Instant
                || value instanceof java.sql.Timestamp
                || value instanceof java.sql.Date
                || value instanceof java.sql.Time) {
            return rules.literal(value.toString());
        }
        throw Problem.PARAMETER.with(value.getClass().getSimpleName());
    }
}

package org.incrementaljdbc.state;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.Options;

/**
 * What a role that may read a table, and not its state, is told of it.
 *
 * @param asOf when its rows were last made to match the sources
 * @param failed whether its last refresh failed
 */
public record Freshness(Optional<Instant> asOf, Optional<Duration> targetLag, boolean failed) {
    private static final Pattern TEXT = Pattern.compile("as of (\\d{1,15})?, lag (\\d{1,18})?, (ok|failed)");

    public static Freshness of(State state, Options options) {
        return new Freshness(
                state.freshAsOf(), options.targetLag(), state.history().error() != null);
    }

    public static Freshness of(State state, LexicalRules rules) {
        return of(state, Model.of(state.definition(rules)).definition().options());
    }

    public String text() {
        return "as of %s, lag %s, %s"
                .formatted(
                        asOf.map(time -> Long.toString(time.toEpochMilli())).orElse(""),
                        targetLag.map(lag -> Long.toString(lag.toSeconds())).orElse(""),
                        failed ? "failed" : "ok");
    }

    public static Optional<Freshness> parse(String text) {
        return Optional.of(TEXT.matcher(text))
                .filter(Matcher::matches)
                .map(parts -> new Freshness(
                        Optional.ofNullable(parts.group(1)).map(Long::valueOf).map(Instant::ofEpochMilli),
                        Optional.ofNullable(parts.group(2)).map(Long::valueOf).map(Duration::ofSeconds),
                        parts.group(3).equals("failed")));
    }
}

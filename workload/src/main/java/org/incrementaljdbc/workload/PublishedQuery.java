package org.incrementaljdbc.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query of TPC-H or TPC-DS. Rows may tie at its LIMIT, and then more than one table is right. */
public record PublishedQuery(String name, String select) {
    private static final Pattern LIMIT = Pattern.compile("(?is)(.*\\bORDER BY\\b.*)\\bLIMIT (\\d+)");
    private static final Pattern LONG_FRACTION = Pattern.compile("-?\\d+\\.\\d{9,}([eE][-+]?\\d+)?");
    private static final MathContext FLOAT_DIGITS = new MathContext(9);

    /** A larger table is first compared by the database, which allows for neither ties nor rounding. */
    private static final int MOST_ROWS_IN_MEMORY = 10_000;

    private static final String DIFFERENCE = """
            (SELECT * FROM %1$s EXCEPT ALL SELECT * FROM (%2$s) AS wanted)
            UNION ALL (SELECT * FROM (%2$s) AS wanted EXCEPT ALL SELECT * FROM %1$s)""";

    static String resource(String path) {
        try (InputStream file = Objects.requireNonNull(PublishedQuery.class.getResourceAsStream(path), path)) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Throws unless the table holds a right answer. */
    public void check(Sandbox sandbox, String table) throws SQLException {
        if (count(sandbox, "SELECT * FROM " + table) > MOST_ROWS_IN_MEMORY
                && count(sandbox, DIFFERENCE.formatted(table, select)) == 0) {
            return;
        }
        List<List<String>> actual = rows(sandbox, "SELECT * FROM " + table);
        List<List<String>> expected = rows(sandbox, select);
        List<List<String>> missing = surplus(expected, actual);
        if (actual.size() != expected.size() || !(missing.isEmpty() || differsOnlyInTies(sandbox, actual))) {
            throw new SQLException("%s differs from its SELECT: it lacks %s and has %s"
                    .formatted(table, sample(missing), sample(surplus(actual, expected))));
        }
    }

    /**
     * Breaks every tie one way and then the other. The two orders have passed the same rows just where a run of tied
     * rows ends, so the last such place before the limit and the first after it bound what the table may hold.
     */
    private boolean differsOnlyInTies(Sandbox sandbox, List<List<String>> actual) throws SQLException {
        Matcher limit = LIMIT.matcher(select);
        if (!limit.matches()) {
            return false;
        }
        int width = actual.get(0).size();
        List<List<String>> up = rows(sandbox, limit.group(1) + tieBreak(width, " ASC NULLS LAST"));
        List<List<String>> down = rows(sandbox, limit.group(1) + tieBreak(width, " DESC NULLS FIRST"));
        Map<List<String>, Integer> balance = new HashMap<>();
        int certain = 0;
        for (int passed = 1; passed <= up.size(); passed++) {
            balance.merge(up.get(passed - 1), 1, PublishedQuery::sumUnlessZero);
            balance.merge(down.get(passed - 1), -1, PublishedQuery::sumUnlessZero);
            if (balance.isEmpty() && passed >= actual.size()) {
                return surplus(up.subList(0, certain), actual).isEmpty()
                        && surplus(actual, up.subList(0, passed)).isEmpty();
            }
            certain = balance.isEmpty() ? passed : certain;
        }
        return false;
    }

    private static long count(Sandbox sandbox, String query) throws SQLException {
        return Long.parseLong(sandbox.query("SELECT count(*) FROM (" + query + ") AS counted")
                .first()
                .values()
                .get(0));
    }

    private static @Nullable Integer sumUnlessZero(Integer first, Integer second) {
        return first + second == 0 ? null : first + second;
    }

    private static String tieBreak(int width, String direction) {
        return IntStream.rangeClosed(1, width)
                .mapToObj(column -> ", " + column + direction)
                .collect(joining());
    }

    /** Floats are rounded, since their last digits depend on the order in which rows are read. */
    private static List<List<String>> rows(Sandbox sandbox, String query) throws SQLException {
        return sandbox.query(query).all().stream()
                .map(row -> row.values().stream().map(PublishedQuery::rounded).toList())
                .toList();
    }

    private static String rounded(String cell) {
        return LONG_FRACTION.matcher(cell).matches()
                ? new BigDecimal(cell).round(FLOAT_DIGITS).stripTrailingZeros().toPlainString()
                : cell.stripTrailing();
    }

    private static List<List<String>> surplus(List<List<String>> rows, List<List<String>> others) {
        Map<List<String>, Integer> counts = new HashMap<>();
        others.forEach(row -> counts.merge(row, 1, Integer::sum));
        List<List<String>> surplus = new ArrayList<>();
        for (List<String> row : rows) {
            if (counts.merge(row, -1, Integer::sum) < 0) {
                surplus.add(row);
            }
        }
        return surplus;
    }

    private static String sample(List<List<String>> rows) {
        return rows.size() + " rows " + rows.subList(0, Math.min(rows.size(), 3));
    }
}

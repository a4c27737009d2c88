package org.incrementaljdbc.workload;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites Spark's text of a TPC-DS query so that PostgreSQL and DuckDB take it, and a table can hold its columns. */
final class SparkDialect {
    private static final Pattern SUBQUERY_IN_FROM = Pattern.compile("(?i)\\bFROM\\s*\\(");
    private static final Pattern NO_ALIAS = Pattern.compile("(?i)\\s*(\\)|(WHERE|GROUP|ORDER|LIMIT)\\b|$)");
    private static final Pattern LEVEL = Pattern.compile("(grouping\\(\\w+\\) \\+ grouping\\(\\w+\\)) AS lochierarchy");
    private static final Pattern SELECT = Pattern.compile("(?i)\\bSELECT\\b");
    private static final Pattern ITEM_END = Pattern.compile("(?i),|\\s+FROM\\b");
    private static final Pattern STATED_NAME = Pattern.compile("(?s).*?(\\b[a-zA-Z_]\\w*|\"[^\"]*\")");

    private static final String LAST_YEAR = Stream.of(
                    "channel", "i_brand_id", "i_class_id", "i_category_id", "sales", "number_sales")
            .map(column -> ", last_year." + column + " AS last_" + column)
            .collect(joining());

    private SparkDialect() {}

    static String translate(String spark) {
        String sql = spark.strip()
                .replace('`', '"')
                .replaceAll("(?i)INTERVAL (\\d+) days?", "INTERVAL '$1' DAY")
                .replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk")
                .replace(") at,", ") \"at\",")
                // Spark divides by zero to NULL. These are the divisors that are zero in small data.
                .replaceAll(
                        "/\\s*(sum\\(sum\\(\\w+\\)\\)\\s+OVER\\s*\\([^)]*\\)|cast\\(pmc .*?\\)\\))", "/ NULLIF($1, 0)")
                // The one star that repeats names.
                .replaceFirst("(?s)\\*(\\s+FROM.*\\) last_year\\b)", "this_year.*" + LAST_YEAR + "$1");
        return nameColumns(nameSubqueries(spellOutLevel(sql)));
    }

    /** PostgreSQL takes an output's name in ORDER BY only where it stands alone. */
    private static String spellOutLevel(String sql) {
        Matcher level = LEVEL.matcher(sql);
        return level.find() ? sql.replace("WHEN lochierarchy", "WHEN " + level.group(1)) : sql;
    }

    /** PostgreSQL 15 needs a name for each subquery in FROM. */
    private static String nameSubqueries(String sql) {
        StringBuilder named = new StringBuilder(sql);
        Matcher from = SUBQUERY_IN_FROM.matcher(named);
        for (int start = 0; from.find(start); start = from.end()) {
            int end = afterParenthesis(named, from.end());
            if (NO_ALIAS.matcher(named).region(end, named.length()).lookingAt()) {
                named.insert(end, " unnamed");
            }
        }
        return named.toString();
    }

    /** Gives a name of its own to each output whose name has been used. */
    private static String nameColumns(String sql) {
        int start = outsideParentheses(SELECT, sql, 0);
        if (start < 0) {
            return sql;
        }
        start += "SELECT".length();
        StringBuilder named = new StringBuilder(sql.substring(0, start));
        Set<String> names = new HashSet<>();
        for (int column = 1; ; column++) {
            int end = outsideParentheses(ITEM_END, sql, start);
            String item = sql.substring(start, end);
            named.append(item).append(names.add(nameOf(item.strip())) ? "" : " AS column_" + column);
            if (sql.charAt(end) != ',') {
                return named + sql.substring(end);
            }
            named.append(',');
            start = end + 1;
        }
    }

    /** As PostgreSQL names it, an unnamed call goes by its function. */
    private static String nameOf(String item) {
        Matcher stated = STATED_NAME.matcher(item);
        String name = stated.matches() ? stated.group(1) : item.replaceFirst("(?s)\\(.*", "");
        return item.matches("[\\w.]+ / [\\w.]+") ? "" : name.toLowerCase(Locale.ROOT);
    }

    /** Where the pattern is first found from {@code start} on, or -1. */
    private static int outsideParentheses(Pattern pattern, String sql, int start) {
        Matcher matcher = pattern.matcher(sql).useTransparentBounds(true);
        for (int at = start; at < sql.length(); at = sql.charAt(at) == '(' ? afterParenthesis(sql, at + 1) : at + 1) {
            if (matcher.region(at, sql.length()).lookingAt()) {
                return at;
            }
        }
        return -1;
    }

    /** The position after the parenthesis that closes the one before {@code start}. */
    private static int afterParenthesis(CharSequence sql, int start) {
        int at = start;
        for (int depth = 1; depth > 0; at++) {
            depth += sql.charAt(at) == '(' ? 1 : sql.charAt(at) == ')' ? -1 : 0;
        }
        return at;
    }
}

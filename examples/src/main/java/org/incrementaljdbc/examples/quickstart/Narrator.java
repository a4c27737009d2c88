package org.incrementaljdbc.examples.quickstart;

import java.io.PrintStream;
import java.util.Locale;
import org.incrementaljdbc.workload.Rows;

/** Lays the quick start out for a terminal. */
final class Narrator {
    private static final int MARGIN = 3;

    private final PrintStream out;
    private int steps;

    Narrator(PrintStream out) {
        this.out = out;
    }

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    void step(String title) {
        out.printf("%n%s. %s%n%n", ++steps, title);
    }

    void say(String text) {
        text.indent(MARGIN).lines().map(String::stripTrailing).forEach(out::println);
    }

    void statement(String sql) {
        say("> " + sql.replace("\n", "\n  ") + ";");
        out.println();
    }

    /** Prints a one-row result as a table, without its empty columns. */
    void report(Rows result) {
        StringBuilder header = new StringBuilder();
        StringBuilder values = new StringBuilder();
        for (String column : result.columns()) {
            String value = result.first().get(column);
            if (!value.isEmpty()) {
                String padded = "%-" + (Math.max(column.length(), value.length()) + 2) + "s";
                header.append(padded.formatted(column));
                values.append(padded.formatted(value));
            }
        }
        say(header.toString().stripTrailing());
        say(values.toString().stripTrailing());
    }

    void plan(Rows explained) {
        int width = explained.all().stream()
                        .mapToInt(row -> row.get("step").length())
                        .max()
                        .orElse(0)
                + 2;
        for (Rows.Row row : explained.all()) {
            say(row.get("step")
                    + row.get("detail").indent(width).substring(row.get("step").length()));
        }
    }

    void timing(long changed, double refreshMillis, double rebuildMillis) {
        say(String.format(
                Locale.ROOT,
                "%,6d orders changed    refresh %,5.0f ms    rebuild %,6.0f ms    %5.1fx",
                changed,
                refreshMillis,
                rebuildMillis,
                rebuildMillis / refreshMillis));
    }
}

package org.incrementaljdbc.differential;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.Refreshed;

/** Runs the statements of a history, and records them so that they can be printed or run again. */
final class Script {
    private static final Pattern TRAILING_ZEROS = Pattern.compile("(\\.\\d*[1-9])0+\\b|\\.0+\\b");

    /** @param optional whether the script is still a fair test without it */
    record Step(String text, boolean optional, Consumer<Script> action) {}

    private final Client writer;
    private final Client refresher;
    private final List<Step> steps = new ArrayList<>();

    Script(Client writer, Client refresher) {
        this.writer = writer;
        this.refresher = refresher;
    }

    List<Step> steps() {
        return List.copyOf(steps);
    }

    /** Plain SQL that the history needs. */
    void prepare(String sql) {
        perform(sql, false, script -> script.writer.run(sql));
    }

    /** A change of a source, on the other connection. */
    void write(String sql) {
        perform(sql, true, script -> script.writer.run(sql));
    }

    /** A change of a source in the refresher's transaction, or a statement of ours that leaves the oracle alone. */
    void run(String sql) {
        perform(sql, true, script -> script.refresher.run(sql));
    }

    /** A statement of ours that the oracle counts on. */
    void require(String sql) {
        perform(sql, false, script -> script.refresher.run(sql));
    }

    /** Returns the message if the statement is refused. */
    Optional<String> attempt(String sql) {
        Optional<String> refusal = refresher.tryToRun(sql).map(SQLException::getMessage);
        if (refusal.isEmpty()) {
            steps.add(new Step(sql + ";", false, script -> script.refresher.run(sql)));
        }
        return refusal;
    }

    /** Runs a CREATE or REFRESH of one table. */
    Refreshed report(String sql) {
        Consumer<Script> action = script -> script.refresher.run(sql);
        int at = steps.size();
        steps.add(new Step(sql + ";", false, action));
        Refreshed report = refresher.report(sql);
        // Writes that came between its steps are run again before it.
        steps.remove(at);
        steps.add(new Step("%s; -- %s %s".formatted(sql, report.get("mode"), report.counts()), false, action));
        return report;
    }

    void begin() {
        perform("BEGIN", false, script -> script.refresher.begin());
    }

    void commit() {
        perform("COMMIT", false, script -> script.refresher.commit());
    }

    void rollback() {
        perform("ROLLBACK", false, script -> script.refresher.rollback());
    }

    void remark(String text) {
        steps.add(new Step("-- " + text, true, script -> {}));
    }

    /** The rows as the refresher sees them. */
    List<String> rows(String table) {
        return refresher.quotedRows("SELECT * FROM " + table);
    }

    /** @param loosely whether 'ant' may stand for 'ANT', and 1.0 for 1.00 */
    void check(String table, String select, boolean loosely) {
        Consumer<Script> action = script -> assertThat(comparable(script.rows(table), loosely))
                .as("%s against its SELECT", table)
                .isEqualTo(comparable(script.writer.quotedRows(select), loosely));
        steps.add(new Step("-- " + table + " must equal: " + select, false, action));
        action.accept(this);
        steps.remove(steps.size() - 1);
    }

    void replay(List<Step> recorded) {
        recorded.forEach(step -> step.action().accept(this));
    }

    static String text(List<Step> steps) {
        return steps.stream().map(Step::text).collect(joining("\n"));
    }

    private void perform(String sql, boolean optional, Consumer<Script> action) {
        steps.add(new Step(sql + ";", optional, action));
        action.accept(this);
    }

    private static List<String> comparable(List<String> rows, boolean loosely) {
        return loosely
                ? rows.stream()
                        .map(row -> TRAILING_ZEROS
                                .matcher(row.toLowerCase(Locale.ROOT))
                                .replaceAll("$1"))
                        .sorted()
                        .toList()
                : rows;
    }
}

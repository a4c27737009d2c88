package org.incrementaljdbc.engine.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/** A transaction of our own, or a stretch of the caller's. It is driven by SQL, since the driver's commit() can hide a failure. */
final class DuckDbTransaction implements Transaction {
    private static final List<String> SETTINGS = List.of(
            "TimeZone",
            "default_collation",
            "default_null_order",
            "default_order",
            "integer_division",
            "Calendar",
            "error_on_division_by_zero",
            "ieee_floating_point_ops",
            "regex_match_operator_semantics",
            "scalar_subquery_error_on_multiple_rows",
            "dialect_compatibility_mode",
            "preserve_identifier_case",
            "json_geometry_format",
            "binary_as_string",
            "file_search_path",
            SEARCH_PATH);

    private static final Set<String> SINCE_TWO = Set.of(
            "error_on_division_by_zero",
            "regex_match_operator_semantics",
            "dialect_compatibility_mode",
            "json_geometry_format");

    private final Session session;
    private final TableName table;
    private final boolean own;
    private final Map<String, String> callers = new LinkedHashMap<>();

    DuckDbTransaction(Session session, TableName table, boolean own) {
        this.session = session;
        this.table = table;
        this.own = own;
        if (own) {
            session.unstoppable().execute("BEGIN");
        }
    }

    /** Those of the settings that this version has. */
    static Map<String, String> current(Session session) {
        List<String> names = SETTINGS.stream()
                .filter(name -> !SINCE_TWO.contains(name)
                        || !DuckDbEngine.version(session).startsWith("1."))
                .toList();
        String sql = names.stream()
                .map(name -> "current_setting('" + name + "')::varchar")
                .collect(joining(", ", "SELECT ", ""));
        return session.first(sql, row -> {
                    Map<String, String> settings = new TreeMap<>();
                    for (int i = 0; i < names.size(); i++) {
                        settings.put(names.get(i), row.getString(i + 1));
                    }
                    return settings;
                })
                .orElseThrow();
    }

    @Override
    public boolean isOwn() {
        return own;
    }

    @Override
    public boolean hasOneSnapshot() {
        return true;
    }

    @Override
    public boolean canRetry() {
        return own;
    }

    @Override
    public void lock(TableName state) {
        StateLock lock = new StateLock(session, state);
        if (own) {
            lock.take();
        } else {
            lock.takeInCallers();
        }
    }

    /** Temporary tables always come first here. The query that a refresh runs names its sources in full. */
    @Override
    public void pin(Map<String, String> settings) {
        Map<String, String> current = current(session);
        Map<String, String> wanted = new TreeMap<>(settings);
        SearchPath path = SearchPath.parse(
                requireNonNull(wanted.remove(SEARCH_PATH)), table.parts().get(0));
        if (!path.equals(SearchPath.of(session))) {
            wanted.put(SEARCH_PATH, path.setting());
        }
        wanted.forEach((name, value) -> {
            if (current.containsKey(name) && !value.equals(current.get(name))) {
                callers.putIfAbsent(name, requireNonNull(current.get(name)));
                set(session, name, value);
            }
        });
    }

    private static void set(Session session, String name, String value) {
        session.execute("SET SESSION " + name + " = " + LexicalRules.DUCKDB.literal(value));
    }

    /** A plain SET of most settings is global. A value left in the session would hide the caller's later ones. */
    private void restore() {
        if (callers.isEmpty()) {
            return;
        }
        Session undoing = session.unstoppable();
        callers.keySet().forEach(name -> undoing.execute("RESET SESSION " + name));
        Map<String, String> global = current(undoing);
        callers.forEach((name, value) -> {
            if (!value.equals(global.get(name))) {
                set(undoing, name, value);
            }
        });
        callers.clear();
    }

    @Override
    public Others others() {
        return Others.NONE;
    }

    @Override
    public long write(Session session, Step step) {
        return new Writes(session).run(step.operation());
    }

    @Override
    public void attempt(Step step) {
        write(session, step);
    }

    @Override
    public void commit() {
        restore();
        if (own) {
            session.unstoppable().execute("COMMIT");
        }
    }

    @Override
    public void rollback(boolean wrote) {
        if (own) {
            succeeds("ROLLBACK"); // a failed COMMIT has ended the transaction already
            restore();
        } else if (!wrote && succeeds("SELECT 1")) {
            restore();
        } else {
            // Half a refresh must not be committed, and nothing can be set in an aborted transaction. So the
            // caller's is rolled back and an aborted one left in its place.
            session.unstoppable().execute("ROLLBACK");
            restore();
            session.unstoppable().execute("BEGIN");
            succeeds("SELECT error('a statement on an incremental table failed')");
        }
    }

    private boolean succeeds(String sql) {
        try {
            session.unstoppable().execute(sql);
            return true;
        } catch (DatabaseFailure expected) {
            return false;
        }
    }
}

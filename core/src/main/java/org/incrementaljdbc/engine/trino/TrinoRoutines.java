package org.incrementaljdbc.engine.trino;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** Classifies Trino's functions. SHOW FUNCTIONS takes seconds, so the usual ones are known and the rest asked once. */
record TrinoRoutines(Session session) {
    private static final Pattern AGGREGATES =
            Pattern.compile("count|sum|avg|min|max|min_by|max_by|count_if|listagg|row_number|rank|dense_rank|lag|lead");
    private static final Pattern SCALARS_AND_SYNTAX = Pattern.compile("\\W+|cast|try_cast|coalesce|nullif|if|filter"
            + "|extract|decimal|varchar|timestamp|date|date_trunc|year|month|day|lower|upper|concat|substr|substring"
            + "|trim|length|abs|round|floor|ceil|greatest|least|all|having|union|distinct|values|between|case");

    /** Trino calls these deterministic, since they hold still during one query. */
    private static final Pattern UNSTABLE = Pattern.compile("now|current_(?!timezone)\\w+|localtime(stamp)?|version");

    /** By the server's URL. Functions come with its plugins, so they last as long as it runs. */
    private static final Map<String, Map<String, Routine>> LISTED = new ConcurrentHashMap<>();

    Map<TableName, Routine> named(Set<TableName> names) {
        Map<TableName, Routine> found = new HashMap<>();
        names.stream()
                .filter(name -> name.schema().isEmpty())
                .forEach(name -> named(TrinoCatalog.RULES.canonical(name.name()))
                        .ifPresent(routine -> found.put(name, routine)));
        return found;
    }

    private Optional<Routine> named(String name) {
        if (AGGREGATES.matcher(name).matches()) {
            return Optional.of(new Routine(Routine.Kind.AGGREGATE, true, ""));
        } else if (SCALARS_AND_SYNTAX.matcher(name).matches()) {
            return Optional.empty();
        } else if (UNSTABLE.matcher(name).matches()) {
            return Optional.of(new Routine(Routine.Kind.SCALAR, false, ""));
        }
        String server = session.ask(connection -> connection.getMetaData().getURL());
        Map<String, Routine> listed = LISTED.get(server);
        if (listed == null) {
            listed = list();
            LISTED.put(server, listed);
        }
        return Optional.ofNullable(listed.get(name));
    }

    private Map<String, Routine> list() {
        Map<String, Routine> routines = new HashMap<>();
        session.query("SHOW FUNCTIONS", row -> {
                    boolean aggregates = row.getString("Function Type").matches("aggregate|window");
                    Routine.Kind kind = aggregates ? Routine.Kind.AGGREGATE : Routine.Kind.SCALAR;
                    return Map.entry(row.getString("Function"), new Routine(kind, row.getBoolean("Deterministic"), ""));
                })
                .forEach(overload -> routines.merge(overload.getKey(), overload.getValue(), Routine::with));
        return routines;
    }
}

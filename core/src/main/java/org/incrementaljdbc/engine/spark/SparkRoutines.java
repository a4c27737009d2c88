package org.incrementaljdbc.engine.spark;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Classifies Spark's functions. Its catalog gives only the class behind each, so what that does not show is listed here. */
record SparkRoutines(Session session) {
    private static final String BUILT_IN = "Class: org.apache.spark.sql.catalyst.expressions.";

    private static final Pattern AGGREGATES = Pattern.compile("count|sum|avg|min|max|(bitmap|schema_of)_\\w+_agg"
            + "|row_number|(dense_|percent_)?rank|cume_dist|ntile|nth_value|lag|lead");
    private static final Pattern SCALARS_AND_SYNTAX = Pattern.compile("\\W+|cast|try_cast|coalesce|filter|decimal"
            + "|varchar|char|all|having|union|distinct|values|between|case|grouping|current_timezone");
    private static final Pattern GENERATORS = Pattern.compile("((pos)?explode|inline)(_outer)?|stack|json_tuple");

    /** The last few are no functions of a row: they add rows, or name a column or a lambda's parameter. */
    private static final Pattern UNSTABLE = Pattern.compile("now|curdate|current_(?!timezone)\\w+|localtimestamp"
            + "|(session_)?user|version|rand(n|om|str)?|uniform|uuid|shuffle|aes_encrypt|(try_)?reflect|java_method"
            + "|monotonically_increasing_id|spark_partition_id|input_file_\\w+|grouping_id"
            + "|(session_)?window|identifier|->");

    Map<TableName, Routine> named(Set<TableName> names) {
        Map<TableName, Routine> found = new HashMap<>();
        names.stream()
                .filter(name -> name.schema().isEmpty())
                .forEach(name -> named(SparkCatalog.RULES.canonical(name.name()))
                        .ifPresent(routine -> found.put(name, routine)));
        return found;
    }

    private Optional<Routine> named(String name) {
        if (UNSTABLE.matcher(name).matches()) {
            return Optional.of(new Routine(Routine.Kind.SCALAR, false, ""));
        } else if (AGGREGATES.matcher(name).matches()) {
            return Optional.of(new Routine(Routine.Kind.AGGREGATE, true, ""));
        } else if (GENERATORS.matcher(name).matches()) {
            return Optional.of(new Routine(Routine.Kind.SET_RETURNING, true, ""));
        }
        return SCALARS_AND_SYNTAX.matcher(name).matches() ? Optional.empty() : described(name);
    }

    /** Nothing shows whether a user's function is an aggregate, or always gives the same result. */
    private Optional<Routine> described(String name) {
        String sql = "DESCRIBE FUNCTION " + SparkCatalog.RULES.quote(new Name(name));
        return Conditions.unless("UNRESOLVED_ROUTINE", () -> session.strings(sql))
                .map(lines -> lines.stream()
                        .filter(line -> line.startsWith(BUILT_IN))
                        .findFirst()
                        .map(line ->
                                line.startsWith(BUILT_IN + "aggregate.") ? Routine.Kind.AGGREGATE : Routine.Kind.SCALAR)
                        .map(kind -> new Routine(kind, true, ""))
                        .orElse(new Routine(Routine.Kind.SCALAR, false, "")));
    }
}

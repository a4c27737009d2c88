package org.incrementaljdbc.engine.spark;

import static org.incrementaljdbc.engine.Transaction.SEARCH_PATH;
import static org.incrementaljdbc.engine.spark.SparkCatalog.RULES;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.lakehouse.Settings;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** The settings that a SELECT runs under, and those that a run's own writes need. */
final class SparkSettings extends Settings {
    static final String COMMIT_TAG = "spark.databricks.delta.commitInfo.userMetadata";

    /** With their defaults. */
    private static final Map<String, String> OF_SELECT = Map.of(
            "spark.sql.ansi.enabled",
            "true",
            "spark.sql.timestampType",
            "TIMESTAMP_LTZ",
            "spark.sql.legacy.timeParserPolicy",
            "CORRECTED");

    /** A setting that must be unset, or have a value that matches. */
    private record Limit(String key, String allowed, String why) {}

    private static final String OFF = "false";
    private static final String REREADS = "it changes how SQL is read";

    private static final List<Limit> LIMITS = List.of(
            new Limit("spark.sql.caseSensitive", OFF, REREADS),
            new Limit("spark.sql.ansi.doubleQuotedIdentifiers", OFF, REREADS),
            new Limit("spark.sql.parser.escapedStringLiterals", OFF, REREADS),
            new Limit("spark.sql.parser.quotedRegexColumnNames", OFF, REREADS),
            new Limit("spark.sql.files.ignoreMissingFiles", OFF, "changes that VACUUM has taken could go unseen"),
            new Limit(
                    "spark.sql.hive.thriftServer.singleSession",
                    OFF,
                    "other connections could change a run's settings"),
            new Limit("spark.databricks.delta.stalenessLimit", "0\\D*", "a run could miss what the last one wrote"),
            new Limit("spark.databricks.delta.write.txnAppId", "(?!)", "Delta would skip writes as repeats"));

    private String timeZone = "";

    SparkSettings(Session session) {
        super(session, RULES);
    }

    @Override
    protected List<Name> readPath(Session session) {
        return session.first("SELECT current_catalog(), current_schema(), current_timezone()", row -> {
                    timeZone = row.getString(3);
                    return Stream.of(row.getString(1), row.getString(2))
                            .filter(part -> !part.isEmpty())
                            .map(part -> new Name(part.replace("`", "")))
                            .toList();
                })
                .orElseThrow();
    }

    @Override
    protected Map<String, String> read(Session session) {
        Map<String, String> set = new HashMap<>();
        session.query("SET", row -> Map.entry(row.getString(1), row.getString(2)))
                .forEach(setting -> set.put(setting.getKey(), setting.getValue()));
        for (Limit limit : LIMITS) {
            String value = set.get(limit.key());
            if (value != null && !value.strip().matches("(?i)" + limit.allowed())) {
                throw Problem.UNSUPPORTED_SETTING.with(limit.key(), limit.why());
            }
        }
        Map<String, String> settings = new HashMap<>();
        settings.put(TIME_ZONE, timeZone);
        OF_SELECT.forEach((key, standard) -> settings.put(key, set.getOrDefault(key, standard)));
        settings.put(COMMIT_TAG, set.getOrDefault(COMMIT_TAG, ""));
        return settings;
    }

    @Override
    protected void set(Session session, String key, String value) {
        session.strings(
                switch (key) {
                    case TIME_ZONE -> "SET TIME ZONE " + RULES.literal(value);
                    case SEARCH_PATH -> "USE " + RULES.quote(new TableName(parts(value)));
                    default -> value.isEmpty() ? "RESET " + key : "SET " + key + " = " + RULES.quote(new Name(value));
                });
    }

    @Override
    protected boolean affectsRows(String key) {
        return !key.equals(COMMIT_TAG);
    }
}

package org.incrementaljdbc.engine.spark;

import static org.incrementaljdbc.engine.spark.SparkCatalog.RULES;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.incrementaljdbc.dialect.spark.SparkDialect;
import org.incrementaljdbc.engine.lakehouse.ExistingTables;
import org.incrementaljdbc.engine.lakehouse.TableFormat;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Delta tables as Spark shows them. A table's identity is a property of ours. */
final class Delta implements TableFormat {
    /** The property that changes when the writes under way must fail. */
    static final String INTERRUPTION = "incremental.interruption";

    private final Map<TableName, List<Name>> partitionColumns = new HashMap<>();

    /** As of the last {@link #list}. Helpers have none. */
    List<Name> partitionColumns(TableName table) {
        return partitionColumns.getOrDefault(table, List.of());
    }

    @Override
    public ExistingTables list(Session session, Helpers helpers) {
        TableName table = helpers.table();
        String prefix = helpers.name("").text();
        List<Name> names = SparkCatalog.tablesLike(
                session, table.qualifiers(), prefix + "*|" + table.name().text().replaceAll("\\W", "*"));
        Optional<Description> found =
                names.contains(table.name()) ? Description.find(session, table) : Optional.empty();
        partitionColumns.put(table, found.map(Description::partitionedBy).orElse(List.of()));
        return new ExistingTables(
                helpers,
                found.isPresent(),
                found.filter(described -> !described.isView()).isPresent(),
                names.stream().filter(name -> name.text().startsWith(prefix)).toList(),
                () -> identity(found.orElseThrow()));
    }

    @Override
    public Identity identify(Session session, TableName table) {
        return identity(Description.of(session, table));
    }

    private static Identity identity(Description table) {
        String mark = table.property(SparkDialect.MARK);
        return new Identity(mark, !mark.isEmpty());
    }

    /** A table that is replaced gets a new creation time, and also a new id unless a catalog manages it. */
    @Override
    public Optional<String> fingerprint(Session session, Relation source, String last) {
        return source.identity().equals(Description.DELTA)
                ? session.first(
                        "DESCRIBE DETAIL " + RULES.quote(source.name()),
                        row -> row.getString("id") + " " + row.getString("createdAt"))
                : Optional.empty();
    }

    @Override
    public List<String> versions(Session session, List<TableName> tables) {
        return tables.stream().map(table -> ChangeFeeds.latest(session, table)).toList();
    }

    /** Delta counts from its log. Asking for a version keeps a view or a table of another format from being scanned. */
    @Override
    public long rows(Session session, TableName table) {
        String version = ChangeFeeds.latest(session, table).replaceFirst("@.*", "");
        return session.first(
                        "SELECT count(*) FROM " + RULES.quote(table) + " VERSION AS OF " + version,
                        row -> row.getLong(1))
                .orElseThrow();
    }

    @Override
    public Optional<String> identifying(Session session, TableName table, String run) {
        return Optional.of(setting(table, SparkDialect.MARK, run))
                .filter(sql -> !identify(session, table).isOurs());
    }

    @Override
    public Optional<String> disowning(TableName table) {
        return Optional.of("ALTER TABLE %s UNSET TBLPROPERTIES IF EXISTS ('%s', '%s')"
                .formatted(RULES.quote(table), SparkDialect.MARK, INTERRUPTION));
    }

    static String setting(TableName table, String property, String value) {
        return "ALTER TABLE %s SET TBLPROPERTIES ('%s' = '%s')".formatted(RULES.quote(table), property, value);
    }

    @Override
    public void requireFormat(Session session, ExistingTables family) {
        if (family.isTable()) {
            Description table = Description.of(session, family.helpers().table());
            if (!table.isDelta()) {
                throw Problem.UNSUPPORTED_ENGINE.with(table.detail("Provider") + " tables", "Delta tables");
            }
        }
    }

    /** Whatever the session's defaults, the one row must be free to change, and no reader needs its old versions. */
    @Override
    public String stateProperties() {
        return """
                USING delta TBLPROPERTIES ('delta.appendOnly' = 'false', 'delta.dataSkippingNumIndexedCols' = '0')
                """;
    }

    /** An UPDATE writes the one file again, so there is nothing to merge. */
    @Override
    public List<String> compacting(TableName table) {
        return List.of();
    }

    @Override
    public void replace(Session session, TableName table, String query, Consumer<String> write) {
        write.accept(Replacement.of(session, table, query));
    }

    /** Hive's driver has no update counts. Delta answers UPDATE, DELETE and MERGE with a row instead. */
    @Override
    public long write(Session session, String sql) {
        return session.first(
                        sql,
                        row -> row.getMetaData().getColumnLabel(1).equals("num_affected_rows") ? row.getLong(1) : 0)
                .orElse(0L);
    }

    @Override
    public boolean isConflict(DatabaseFailure failure) {
        return Conditions.isAny(failure, "DELTA_CONCURRENT_\\w+|DELTA_(METADATA|PROTOCOL)_CHANGED");
    }

    @Override
    public String now() {
        return "unix_millis(current_timestamp())";
    }

    @Override
    public String failing(String message) {
        return "raise_error(" + message + ")";
    }
}

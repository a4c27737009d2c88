package org.incrementaljdbc.engine.trino;

import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.lakehouse.ExistingTables;
import org.incrementaljdbc.engine.lakehouse.TableFormat;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Identity;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Iceberg tables as Trino shows them. A table's identity is its location. */
final class Iceberg implements TableFormat {
    static final String NOW = "CAST(to_unixtime(current_timestamp) * 1000 AS bigint)";

    private static final Logger LOG = LoggerFactory.getLogger(Iceberg.class);

    private static final String TABLES = """
            SELECT table_name, table_type = 'BASE TABLE' FROM %s.information_schema.tables
            WHERE %s AND (table_name = %s OR starts_with(table_name, %s))""";

    /** ALTER TABLE makes no snapshot. A column that is dropped and added again looks the same, but has lost its statistics. */
    private static final String COLUMNS = """
        UNION ALL SELECT %1$d, to_hex(checksum(data)) FROM %2$s
        UNION ALL SELECT %1$d, to_hex(checksum((ordinal_position, column_name, data_type)))
        FROM %3$s.information_schema.columns WHERE %4$s AND table_name = %5$s""";

    @Override
    public ExistingTables list(Session session, Helpers helpers) {
        TableName table = helpers.table();
        String sql = TABLES.formatted(
                TrinoCatalog.catalogOf(table),
                TrinoCatalog.inSchemaOf(table),
                RULES.literal(table.name().text()),
                RULES.literal(helpers.name("").text()));
        Map<Name, Boolean> found = new HashMap<>();
        session.query(sql, row -> Map.entry(new Name(row.getString(1)), row.getBoolean(2)))
                .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        Boolean isTable = found.remove(table.name());
        return new ExistingTables(
                helpers,
                isTable != null,
                Boolean.TRUE.equals(isTable),
                List.copyOf(found.keySet()),
                () -> identify(session, table));
    }

    @Override
    public Identity identify(Session session, TableName table) {
        Ddl ddl = Ddl.of(session, table);
        return new Identity(ddl.location(), ddl.isOurs());
    }

    /** A table that is created or replaced starts with a snapshot that has no parent. That one may expire later. */
    @Override
    public Optional<String> fingerprint(Session session, Relation source, String last) {
        String sql = "SELECT snapshot_id FROM %s WHERE parent_id IS NULL ORDER BY committed_at DESC"
                .formatted(Snapshots.metadata(source.name(), "snapshots"));
        try {
            return Optional.of(session.first(sql, row -> row.getString(1)).orElse(last));
        } catch (DatabaseFailure failure) {
            LOG.debug("the source shows no Iceberg snapshots", failure);
            return Optional.of(last);
        }
    }

    @Override
    public List<String> versions(Session session, List<TableName> tables) {
        String parts = IntStream.range(0, tables.size())
                .mapToObj(i -> version(i, tables.get(i)))
                .collect(joining("\nUNION ALL "));
        return session.strings("SELECT array_join(array_agg(part ORDER BY part), ' ') FROM (" + parts
                + ") AS _parts (place, part) GROUP BY place ORDER BY place");
    }

    private static String version(int place, TableName table) {
        String snapshot =
                "SELECT %d, CAST(snapshot_id AS varchar) FROM (%s)\n".formatted(place, Snapshots.current(table));
        return table.name().text().startsWith(Helpers.PREFIX)
                ? snapshot
                : snapshot
                        + COLUMNS.formatted(
                                place,
                                Snapshots.metadata(table, "partitions"),
                                TrinoCatalog.catalogOf(table),
                                TrinoCatalog.inSchemaOf(table),
                                RULES.literal(table.name().text()));
    }

    @Override
    public long rows(Session session, TableName table) {
        return session.first(
                        "SELECT sum(added_rows_count + existing_rows_count) FROM "
                                + Snapshots.metadata(table, "manifests"),
                        row -> row.getLong(1))
                .orElseThrow();
    }

    @Override
    public Optional<String> identifying(Session session, TableName table, String run) {
        return Optional.empty();
    }

    @Override
    public Optional<String> disowning(TableName table) {
        return Optional.empty();
    }

    @Override
    public void requireFormat(Session session, ExistingTables family) {
        String catalog = RULES.literal(family.helpers().table().parts().get(0).text());
        if (!session.strings("SELECT connector_name FROM system.metadata.catalogs WHERE catalog_name = " + catalog)
                .contains("iceberg")) {
            throw Problem.UNSUPPORTED_ENGINE.with("the catalog " + catalog, "Iceberg catalogs");
        }
    }

    @Override
    public String stateProperties() {
        return "";
    }

    @Override
    public List<String> compacting(TableName table) {
        return Stream.of("optimize", "expire_snapshots")
                .map(procedure -> "ALTER TABLE " + RULES.quote(table) + " EXECUTE " + procedure)
                .toList();
    }

    @Override
    public void replace(Session session, TableName table, String query, Consumer<String> write) {
        List<Map.Entry<Name, String>> comments = session.query(
                "DESCRIBE " + RULES.quote(table),
                row -> Map.entry(new Name(row.getString("Column")), row.getString("Comment")));
        write.accept(Ddl.of(session, table).replacing(query));
        List<Name> columns = Column.names(TrinoCatalog.describe(session, "SELECT * FROM " + RULES.quote(table)));
        comments.stream()
                .filter(comment -> !comment.getValue().isEmpty() && columns.contains(comment.getKey()))
                .forEach(comment -> write.accept("COMMENT ON COLUMN %s.%s IS %s"
                        .formatted(
                                RULES.quote(table), RULES.quote(comment.getKey()), RULES.literal(comment.getValue()))));
    }

    @Override
    public long write(Session session, String sql) {
        return session.execute(sql);
    }

    @Override
    public boolean isConflict(DatabaseFailure failure) {
        return failure.text().matches("(?is).*(failed to commit|conflicting|cannot commit).*");
    }

    @Override
    public String now() {
        return NOW;
    }

    @Override
    public String failing(String message) {
        return "fail(" + message + ")";
    }
}

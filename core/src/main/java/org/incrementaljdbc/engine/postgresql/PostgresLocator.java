package org.incrementaljdbc.engine.postgresql;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.Tables.Existing;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Finds what goes by a table's name, and where its helpers lie. The search path is not pinned yet, so its queries trust none. */
final class PostgresLocator {
    private static final int NAME_BYTES = 63;

    /** The schema's name comes from an expression. */
    private static final String EXISTING = """
            SELECT t.oid IS NOT NULL, t.relkind IN ('r', 'p'),
              EXISTS (SELECT FROM pg_catalog.pg_constraint WHERE conrelid = t.oid AND conname = ?::name), state.oid IS NOT NULL,
              CASE WHEN coalesce(state.oid, t.oid) IS NOT NULL THEN owner.rolname END, %s, n.nspname
            FROM pg_catalog.pg_namespace n
            LEFT JOIN pg_catalog.pg_class t ON t.relnamespace = n.oid AND t.relname = ?::name
            LEFT JOIN pg_catalog.pg_class state ON state.relnamespace = n.oid AND state.relname = ?::name AND state.relkind = 'r'
            JOIN pg_catalog.pg_roles owner ON owner.oid = coalesce(state.relowner, t.relowner, (SELECT oid FROM pg_catalog.pg_roles WHERE rolname = current_user))
            WHERE n.nspname =\s""".formatted(PostgresHelperSchema.ifUsable("n.nspname", "owner"));

    /** A temporary table never counts. A table that was dropped is still found by its state. */
    private static final String LOCATE = """
            SELECT n.nspname FROM pg_catalog.unnest(CASE WHEN ? = '' THEN pg_catalog.current_schemas(false) ELSE ARRAY[?::name] END) WITH ORDINALITY AS path (name, place)
            JOIN pg_catalog.pg_namespace n ON n.nspname = path.name AND n.oid <> pg_catalog.pg_my_temp_schema()
            ORDER BY EXISTS (SELECT FROM pg_catalog.pg_class WHERE relnamespace = n.oid AND relname IN (?::name, ?::name)) DESC, place LIMIT 1""";

    /** It fails where it would say no, so that a state which is read in the same round trip is never someone else's. */
    private static final String IS_STILL = """
            SELECT 1 / pg_catalog.count(*) FROM pg_catalog.pg_class
            WHERE oid = pg_catalog.to_regclass(?) AND relkind = 'r' AND pg_catalog.pg_get_userbyid(relowner) = ?::name
              AND EXISTS (SELECT FROM pg_catalog.pg_constraint WHERE conrelid = pg_catalog.to_regclass(?) AND conname = ?::name)""";

    private static final String HELPER_SCHEMA = "SELECT " + PostgresHelperSchema.ifUsable("asked.schema", "owner")
            + " FROM (SELECT ?::name AS schema) AS asked, pg_catalog.pg_roles owner WHERE owner.rolname = coalesce(nullif(?::name, ''), current_user)";

    private final Session session;
    private final Dialect dialect;
    private final PostgresCaller.Lazy caller;

    /** What the last look at an occupant told of its helper schema, which spares a query. */
    private @Nullable Sighting placement;

    /** What {@link #locate} saw, which serves for the next look at that occupant. */
    private @Nullable Sighting located;

    private record Sighting(TableName table, Existing existing, Optional<String> schema) {}

    PostgresLocator(Session session, Dialect dialect, PostgresCaller.Lazy caller) {
        this.session = session;
        this.dialect = dialect;
        this.caller = caller;
    }

    TableName locate(TableName written, boolean toCreate) {
        String name = written.name().text();
        if (name.getBytes(StandardCharsets.UTF_8).length > NAME_BYTES) {
            throw Problem.NAME_TOO_LONG.with(NAME_BYTES);
        }
        if (written.parts().size() > 2 && !written.parts().get(0).text().equals(session.ask(Connection::getCatalog))) {
            throw Problem.NO_SCHEMA.with();
        }
        String schema = written.schema().map(Name::text).orElse("");
        Helpers named = new Helpers(written, dialect.rules());
        String state = named.state().name().text();
        Sighting found = caller.alongWith(
                () -> sight(named, "(" + LOCATE + ")", schema, schema, toCreate ? "" : name, toCreate ? "" : state));
        located = toCreate ? null : found;
        return found.table();
    }

    Existing existing(Helpers helpers) {
        Sighting found = located != null && located.table().equals(helpers.table())
                ? located
                : sight(
                        helpers,
                        "?::name",
                        helpers.table().schema().orElseThrow().text());
        located = null;
        placement = found;
        return found.existing();
    }

    private Sighting sight(Helpers helpers, String schema, String... parameters) {
        String name = helpers.table().name().text();
        return session.first(
                        EXISTING + schema,
                        row -> new Sighting(
                                TableName.of(row.getString(7), name),
                                new Existing(
                                        row.getBoolean(1),
                                        row.getBoolean(2),
                                        row.getBoolean(3),
                                        row.getBoolean(4),
                                        Optional.ofNullable(row.getString(5))
                                                .map(Name::new)
                                                .orElse(null)),
                                Optional.ofNullable(row.getString(6))),
                        Stream.concat(
                                        Stream.of(
                                                helpers.mark().text(),
                                                name,
                                                helpers.state().name().text()),
                                        Stream.of(parameters))
                                .toArray(String[]::new))
                .orElseThrow(Problem.NO_SCHEMA::with);
    }

    boolean isStill(Helpers helpers, Existing seen) {
        try {
            session.strings(
                    IS_STILL,
                    dialect.quote(helpers.state()),
                    Objects.requireNonNull(seen.owner()).text(),
                    dialect.quote(helpers.table()),
                    helpers.mark().text());
            return true;
        } catch (DatabaseFailure e) {
            throw PostgresTransaction.asRace(e);
        }
    }

    Helpers place(Helpers helpers, @Nullable Name owner) {
        TableName table = helpers.table();
        Optional<String> schema = placement != null
                        && placement.table().equals(table)
                        && Objects.equals(placement.existing().owner(), owner)
                ? placement.schema()
                : session.first(
                                HELPER_SCHEMA,
                                row -> Optional.ofNullable(row.getString(1)),
                                table.schema().orElseThrow().text(),
                                owner == null ? "" : owner.text())
                        .orElse(Optional.empty());
        return new Helpers(table, helpers.rules(), schema.map(TableName::of).orElse(table.parent()));
    }
}

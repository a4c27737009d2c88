package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Index;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Finds, marks and alters PostgreSQL tables. Its queries may run before the search path is pinned, so they trust none. */
final class PostgresTables implements Tables {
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

    /** pg_has_role says yes to any superuser, so the login's grants are followed by hand. From version 16, a grant may forbid SET ROLE. */
    private static final String LOGIN_WITHOUT_ROLE = """
            WITH RECURSIVE granted AS (
              SELECT oid FROM pg_catalog.pg_roles WHERE rolname = session_user
              UNION SELECT m.roleid FROM pg_catalog.pg_auth_members m JOIN granted ON m.member = granted.oid
              WHERE (pg_catalog.to_jsonb(m) ->> 'set_option')::boolean IS NOT FALSE)
            SELECT CASE WHEN role.oid IN (SELECT oid FROM granted) THEN current_user ELSE session_user END
            FROM (SELECT) AS one LEFT JOIN pg_catalog.pg_roles role ON role.rolname = ?::name
            WHERE (role.oid IN (SELECT oid FROM granted) AND pg_catalog.pg_has_role(role.oid, 'MEMBER')) IS NOT TRUE""";

    private static final String REVOKES = """
            SELECT DISTINCT pg_catalog.format('REVOKE ALL ON %s FROM %s', c.oid::regclass, CASE WHEN acl.grantee = 0 THEN 'PUBLIC' ELSE acl.grantee::regrole::text END)
            FROM pg_catalog.pg_class c, pg_catalog.aclexplode(c.relacl) AS acl WHERE c.oid = ?::regclass AND acl.grantee <> c.relowner""";

    /** A primary key with no comment is a mirror's copy of its source's, which holds the same values. */
    private static final String INDEXES_OF_LONG_VALUES = """
            SELECT (SELECT nspname FROM pg_catalog.pg_namespace WHERE oid = c.relnamespace), c.relname, i.indisprimary
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_index i ON i.indexrelid = c.oid
            WHERE c.relnamespace IN (?::regnamespace, pg_catalog.to_regnamespace(?)) AND pg_catalog.starts_with(c.relname, ?) AND (NOT i.indisprimary
                OR EXISTS (SELECT FROM pg_catalog.pg_constraint k WHERE k.conindid = c.oid AND pg_catalog.obj_description(k.oid, 'pg_constraint') IS NOT NULL))
              AND EXISTS (SELECT FROM pg_catalog.pg_attribute WHERE attrelid = c.oid AND attlen < 0)""";

    /** How to drop each foreign key to a table, and make it again. Were it left, emptying the table could cascade to the user's rows. */
    private static final String REFERENCES = """
            SELECT pg_catalog.format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
              pg_catalog.format('ALTER TABLE %1$s ADD CONSTRAINT %2$I %3$s; COMMENT ON CONSTRAINT %2$I ON %1$s IS %4$L',
                conrelid::regclass, conname, pg_catalog.pg_get_constraintdef(c.oid), pg_catalog.obj_description(c.oid, 'pg_constraint'))
            FROM (SELECT ?::regclass AS name) AS t, pg_catalog.pg_constraint c
            WHERE contype = 'f' AND conparentid = 0 AND (confrelid = name OR confrelid IN (SELECT relid FROM pg_catalog.pg_partition_tree(name)))
            ORDER BY c.oid""";

    private final Session session;
    private final Dialect dialect;
    private final PostgresCaller.Lazy caller;

    /** What the last look at an occupant told of its helper schema, which spares a query. */
    private @Nullable Sighting placement;

    /** What {@link #locate} saw, which serves for the next look at that occupant. */
    private @Nullable Sighting located;

    private record Sighting(TableName table, Existing existing, Optional<String> schema) {}

    PostgresTables(Session session, Dialect dialect, PostgresCaller.Lazy caller) {
        this.caller = caller;
        this.session = session;
        this.dialect = dialect;
    }

    @Override
    public TableName locate(TableName written, boolean toCreate) {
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

    @Override
    public Existing existing(Helpers helpers) {
        Sighting found = located != null && located.table().equals(helpers.table())
                ? located
                : sight(helpers, "?::name", schemaOf(helpers.table()).text());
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

    @Override
    public boolean isStill(Helpers helpers, Existing seen) {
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

    @Override
    public Helpers place(Helpers helpers, @Nullable Name owner) {
        TableName table = helpers.table();
        Optional<String> schema = placement != null
                        && placement.table().equals(table)
                        && Objects.equals(placement.existing().owner(), owner)
                ? placement.schema()
                : session.first(
                                HELPER_SCHEMA,
                                row -> Optional.ofNullable(row.getString(1)),
                                schemaOf(table).text(),
                                owner == null ? "" : owner.text())
                        .orElse(Optional.empty());
        return new Helpers(table, helpers.rules(), schema.map(TableName::of).orElse(table.parent()));
    }

    @Override
    public PostgresHelperStore helperStore(Helpers helpers) {
        return new PostgresHelperStore(session, this, helpers);
    }

    @Override
    public PostgresEditWatch editWatch(Helpers helpers) {
        return new PostgresEditWatch(session, this, helpers);
    }

    @Override
    public void requireReplicable(Helpers helpers, boolean isNew) {
        if (caller.get().publishes()) {
            new PostgresPublications(session)
                    .requireApplicable(
                            Stream.concat(Stream.of(helpers.table()), helperStore(helpers).list().stream())
                                    .toList(),
                            isNew);
        }
    }

    @Override
    public void requireRole(Name role) {
        for (String login : loginWithout(role)) {
            throw Problem.NOT_OWNER.with(role, login);
        }
    }

    /** The login's name, unless it is that role or was granted it. */
    List<String> loginWithout(Name role) {
        return role.text().equals(caller.get().login()) ? List.of() : session.strings(LOGIN_WITHOUT_ROLE, role.text());
    }

    @Override
    public List<Name> withPrefix(TableName prefix) {
        return session.query(
                "SELECT relname FROM pg_catalog.pg_class WHERE relnamespace = ?::regnamespace AND relkind = 'r' AND pg_catalog.starts_with(relname, ?) ORDER BY 1",
                row -> new Name(row.getString(1)),
                dialect.quote(schemaOf(prefix)),
                prefix.name().text());
    }

    /** NOT VALID spares a scan of the table. */
    @Override
    public void mark(Helpers helpers) {
        String table = dialect.quote(helpers.table());
        lock(table);
        session.execute("ALTER TABLE %1$s DROP CONSTRAINT IF EXISTS %2$s, ADD CONSTRAINT %2$s CHECK (true) NOT VALID"
                .formatted(table, dialect.quote(helpers.mark())));
    }

    @Override
    public void unmark(Helpers helpers) {
        lock(dialect.quote(helpers.table()));
        session.execute(
                "ALTER TABLE " + dialect.quote(helpers.table()) + " DROP CONSTRAINT " + dialect.quote(helpers.mark()));
    }

    @Override
    public void close(List<TableName> helperTables) {
        helperTables.forEach(
                table -> session.strings(REVOKES, dialect.quote(table)).forEach(session::execute));
    }

    @Override
    public void drop(TableName table) {
        briefly(dialect.dropTable(table).sql());
    }

    @Override
    public String storage(TableName table) {
        String sql = """
        SELECT pg_catalog.md5(pg_catalog.concat(pg_catalog.pg_relation_filenode(name),
          ARRAY(SELECT pg_catalog.pg_relation_filenode(relid) FROM pg_catalog.pg_partition_tree(name) ORDER BY 1)))
        FROM pg_catalog.to_regclass(?) AS name""";
        return session.strings(sql, dialect.quote(table)).get(0);
    }

    @Override
    public void requireSteadyRows(List<TableName> sources) {
        new PostgresPolicies(session).requireSteady(sources);
    }

    @Override
    public void requireAllRows(TableName table) {
        new PostgresPolicies(session).requireOpen(table);
    }

    @Override
    public boolean hasNoPages(TableName table) {
        String sql =
                "SELECT 1 FROM pg_catalog.pg_class WHERE oid = ?::regclass AND relkind = 'r' AND pg_catalog.pg_relation_size(oid) = 0";
        return !session.strings(sql, dialect.quote(table)).isEmpty();
    }

    @Override
    public OptionalLong estimateRows(TableName table) {
        String sql = "SELECT reltuples FROM pg_catalog.pg_class WHERE oid = ?::regclass AND reltuples >= 0";
        return session.query(sql, row -> (long) row.getDouble(1), dialect.quote(table)).stream()
                .mapToLong(Long::longValue)
                .findFirst();
    }

    @Override
    public boolean lacksIndex(TableName table, String expression) {
        String sql =
                "SELECT pg_catalog.pg_get_indexdef(indexrelid, 1, true) FROM pg_catalog.pg_index WHERE indrelid = ?::regclass AND indpred IS NULL";
        UnaryOperator<String> bare = text -> text.replaceAll("[\\s\"()]", "").toLowerCase(Locale.ROOT);
        return session.strings(sql, dialect.quote(table)).stream().map(bare).noneMatch(bare.apply(expression)::equals);
    }

    @Override
    public boolean enforcesKey(Helpers helpers) {
        String sql = "SELECT 1 FROM pg_catalog.pg_index WHERE indexrelid = pg_catalog.to_regclass(?) AND indisunique";
        return !session.strings(sql, dialect.quote(helpers.table().sibling(helpers.keyIndex())))
                .isEmpty();
    }

    @Override
    public void changeOwner(List<TableName> tables, Name owner) {
        TableName schema = tables.get(0).parent();
        PostgresHelperStore store = helperStore(new Helpers(tables.get(0), dialect.rules()));
        for (TableName table : tables) {
            lock(dialect.quote(table));
            // The new owner has no right on the old one's helper schema. The next refresh moves it to its own.
            String moved = dialect.quote(schema.child(table.name()));
            if (!table.parent().equals(schema)) {
                store.move(table, schema);
                session.execute("ALTER TABLE " + moved + " ENABLE ROW LEVEL SECURITY");
            }
            session.execute("ALTER TABLE " + moved + " OWNER TO " + dialect.quote(owner));
        }
        editWatch(store.helpers()).changeOwner(owner);
        store.tidy();
    }

    @Override
    public void dropIndexes(Helpers helpers) {
        TableName table = helpers.table();
        new PostgresPrimaryKeys(session)
                .dropping(table.sibling(helpers.keyIndex()))
                .forEach(this::briefly);
        briefly(Stream.of(helpers.keyIndex(), helpers.scopeIndex())
                .flatMap(index -> Stream.of(index, Index.ofNulls(index)))
                .map(index -> dialect.quote(table.sibling(index)))
                .collect(joining(", ", "DROP INDEX IF EXISTS ", "")));
    }

    @Override
    public void dropIndexesOfLongValues(Helpers helpers) {
        session.query(
                        INDEXES_OF_LONG_VALUES,
                        row -> {
                            TableName index = TableName.of(row.getString(1), row.getString(2));
                            return row.getBoolean(3)
                                    ? new PostgresPrimaryKeys(session).dropping(index)
                                    : List.of("DROP INDEX " + dialect.quote(index));
                        },
                        dialect.quote(schemaOf(helpers.table())),
                        dialect.quote(helpers.helperSchema()),
                        helpers.name("").text())
                .forEach(drops -> drops.forEach(this::briefly));
    }

    @Override
    public void replaceContents(Helpers helpers, TableName staged) {
        String table = dialect.quote(helpers.table());
        lock(table);
        List<Map.Entry<String, String>> references =
                session.query(REFERENCES, row -> Map.entry(row.getString(1), row.getString(2)), table);
        references.forEach(reference -> briefly(reference.getKey()));
        session.execute("DELETE FROM " + table);
        new PostgresReshape(session, table, dialect.quote(staged)).toMatch();
        session.execute("INSERT INTO " + table + " SELECT * FROM " + dialect.quote(staged));
        references.forEach(reference -> session.execute(reference.getValue()));
    }

    @Override
    public void alterColumns(TableName table, ColumnChanges changes, TableName model) {
        lock(dialect.quote(table));
        new PostgresReshape(session, dialect.quote(table), dialect.quote(model)).apply(changes);
    }

    private void lock(String table) {
        briefly("LOCK " + table + " IN ACCESS EXCLUSIVE MODE");
    }

    /** Readers queue behind a statement that waits for an exclusive lock, so it must not wait long. */
    void briefly(String sql) {
        String timeout = session.strings("SHOW lock_timeout").get(0);
        session.execute((timeout.equals("0") ? "SET LOCAL lock_timeout = '5s'; " : "") + sql);
        session.execute("SELECT pg_catalog.set_config('lock_timeout', ?, true)", timeout);
    }

    private static Name schemaOf(TableName table) {
        return table.schema().orElseThrow();
    }

    @Override
    public void dropCascading(TableName table) {
        briefly(dialect.dropTable(table).sql() + " CASCADE");
    }

    @Override
    public void rename(TableName table, Name to) {
        briefly("ALTER TABLE " + dialect.quote(table) + " RENAME TO " + dialect.quote(to));
    }

    /** A comment needs no grant, and is read with no code of the owner's. */
    @Override
    public void showFreshness(TableName state, Supplier<String> text) {
        session.execute("COMMENT ON COLUMN " + dialect.quote(state) + ".facts IS "
                + dialect.rules().literal(text.get()));
    }
}

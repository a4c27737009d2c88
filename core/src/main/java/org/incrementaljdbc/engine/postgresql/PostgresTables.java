package org.incrementaljdbc.engine.postgresql;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.engine.Tables.Existing;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Marks and alters PostgreSQL tables. Its queries may run before the search path is pinned, so they trust none. */
final class PostgresTables implements Tables {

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

    /** How to drop each foreign key to a table, and make it again. Were it left, emptying the table could cascade to the user's rows. */
    private static final String REFERENCES = """
            SELECT pg_catalog.format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
              pg_catalog.format('ALTER TABLE %1$s ADD CONSTRAINT %2$I %3$s; COMMENT ON CONSTRAINT %2$I ON %1$s IS %4$L',
                conrelid::regclass, conname, pg_catalog.pg_get_constraintdef(c.oid), pg_catalog.obj_description(c.oid, 'pg_constraint'))
            FROM (SELECT ?::regclass AS name) AS t, pg_catalog.pg_constraint c
            WHERE contype = 'f' AND conparentid = 0 AND (confrelid = name OR confrelid IN (SELECT relid FROM pg_catalog.pg_partition_tree(name)))
            ORDER BY c.oid""";

    private static final int SAMPLED_PAGES = 100;

    private final Session session;
    private final Dialect dialect;
    private final PostgresCaller.Lazy caller;
    private final PostgresLocator locator;
    private final PostgresIndexes indexes;

    PostgresTables(Session session, Dialect dialect, PostgresCaller.Lazy caller) {
        this.caller = caller;
        this.session = session;
        this.dialect = dialect;
        locator = new PostgresLocator(session, dialect, caller);
        indexes = new PostgresIndexes(session, dialect);
    }

    @Override
    public TableName locate(TableName written, boolean toCreate) {
        return locator.locate(written, toCreate);
    }

    @Override
    public Existing existing(Helpers helpers) {
        return locator.existing(helpers);
    }

    @Override
    public boolean isStill(Helpers helpers, Existing seen) {
        return locator.isStill(helpers, seen);
    }

    @Override
    public Helpers place(Helpers helpers, @Nullable Name owner) {
        return locator.place(helpers, owner);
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
    public OptionalDouble sampleShare(TableName table, String condition) {
        String sql = """
                SELECT pg_catalog.avg(CASE WHEN %1$s THEN 1 ELSE 0 END)
                FROM %2$s TABLESAMPLE SYSTEM (100.0 * %4$d / greatest(%3$s, %4$d)) REPEATABLE (0)
                WHERE %3$s >= %4$d HAVING pg_catalog.count(*) > 0""";
        String pages = "(SELECT pg_catalog.pg_relation_size(%s) / 8192)"
                .formatted(dialect.rules().literal(dialect.quote(table)));
        return session
                .query(sql.formatted(condition, dialect.quote(table), pages, SAMPLED_PAGES), row -> row.getDouble(1))
                .stream()
                .mapToDouble(Double::doubleValue)
                .findFirst();
    }

    @Override
    public boolean lacksIndex(TableName table, String expression) {
        return indexes.lacksIndex(table, expression);
    }

    @Override
    public boolean enforcesKey(Helpers helpers) {
        return indexes.enforcesKey(helpers);
    }

    @Override
    public void dropIndexes(Helpers helpers) {
        indexes.dropIndexes(helpers);
    }

    @Override
    public void dropIndexesOfLongValues(Helpers helpers) {
        indexes.dropIndexesOfLongValues(helpers);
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

    void briefly(String sql) {
        briefly(session, sql);
    }

    /** Readers queue behind a statement that waits for an exclusive lock, so it must not wait long. */
    static void briefly(Session session, String sql) {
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

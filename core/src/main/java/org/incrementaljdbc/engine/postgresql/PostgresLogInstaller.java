package org.incrementaljdbc.engine.postgresql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.postgresql.LoggedTable.Attribute;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Makes, widens and mends the log of one source. The source's writers must be locked out. */
record PostgresLogInstaller(Session session, Dialect dialect, PostgresLogCatalog catalog) {
    /** A partition gets its parent's row triggers from the engine, whenever it is added. */
    private static final String NEEDING_TRIGGERS = """
            SELECT oid::regclass::text, relowner::regrole::text FROM pg_class
            WHERE oid = ANY (?::oid[]) AND (NOT relispartition OR oid = ?::oid) ORDER BY oid""";

    private static final String DISABLE = """
            SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname) FROM pg_trigger
            WHERE tgrelid = ANY (?::oid[]) AND tgfoid = ?::regprocedure AND tgparentid = 0""";

    private static final String REVOKES = """
            SELECT DISTINCT format('REVOKE ALL ON FUNCTION %s FROM %s', f.oid::regprocedure, CASE WHEN acl.grantee = 0 THEN 'PUBLIC' ELSE acl.grantee::regrole::text END)
            FROM pg_proc f, aclexplode(coalesce(f.proacl, acldefault('f', f.proowner))) AS acl WHERE f.oid = ?::regprocedure AND acl.grantee <> f.proowner""";

    /**
     * Returns the source as it then stands.
     *
     * @param intact whether its log has missed nothing, and so stays for its other readers
     */
    LoggedTable install(LoggedTable source, boolean intact, List<Attribute> logged) {
        PostgresLogTriggers triggers = new PostgresLogTriggers(dialect, source);
        TableName log = source.installed().map(LoggedTable.Log::table).orElseGet(() -> place(source));
        PostgresLogTable table = new PostgresLogTable(dialect, log, catalog.reader());
        List<String> statements = new ArrayList<>();
        if (!intact) {
            statements.add("DROP TABLE IF EXISTS " + dialect.quote(log));
            statements.add(table.create());
            if (log.equals(source.function())) {
                // Here a grant on all tables of the schema reaches it.
                statements.add("ALTER TABLE " + dialect.quote(log) + " ENABLE ROW LEVEL SECURITY");
            }
        }
        logged.stream()
                .filter(attribute -> !intact || !source.logged().contains(attribute))
                .forEach(attribute -> statements.add(table.add(attribute, PostgresLogTriggers.packs(logged))));
        run(statements);
        List<String> oids = session.strings(
                "SELECT unnest(ARRAY[?, ?])::regclass::oid",
                dialect.quote(log),
                dialect.quote(LoggedTable.Log.stopFlag(log)));
        session.execute(triggers.createFunction(log, oids.get(0), oids.get(1), logged));
        if (source.rights().ownerMayCreate()) {
            // Every reader has that role, and the function must run with no more rights than the source's owner has.
            String owner = " OWNER TO " + dialect.quote(source.rights().owner());
            run(List.of("ALTER TABLE " + dialect.quote(log) + owner, "ALTER FUNCTION " + triggers.function() + owner));
        }
        if (!intact) {
            readers(source, log).leaveToBackups(List.of(log));
        }
        if (!triggers.areInPlace()) {
            createTriggers(source, triggers);
        }
        LoggedTable installed = catalog.of(List.of(source.name())).get(0);
        session.execute(table.writeHeader(installed
                .installed()
                .orElseThrow(() -> new DatabaseFailure(
                        new SQLException("the change log of " + source.name() + " was given to another role", "42501"),
                        ""))
                .version()));
        return installed;
    }

    /** Takes the log from any backup role that may no longer read its source. */
    void close(LoggedTable source) {
        source.installed()
                .map(LoggedTable.Log::table)
                .ifPresent(log -> readers(source, log).keepOnlyReadersOf(List.of(source.name()), List.of(log)));
    }

    private PostgresReaders readers(LoggedTable source, TableName log) {
        return new PostgresReaders(session, new Helpers(source.name(), dialect.rules(), log.parent()));
    }

    /** In its owner's helper schema if there can be one, and otherwise beside its function. */
    private TableName place(LoggedTable source) {
        LoggedTable.Rights rights = source.rights();
        Name owner = rights.ownerMayCreate() ? rights.owner() : rights.role();
        String sql =
                "SELECT name, to_regnamespace(quote_ident(name)) IS NULL FROM (SELECT %s AS name FROM (SELECT ?::name AS home) AS asked, pg_roles r WHERE rolname = ?::name) AS found WHERE name IS NOT NULL"
                        .formatted(PostgresHelperSchema.ifUsable("asked.home", "r"));
        Optional<Map.Entry<TableName, Boolean>> found = session.first(
                sql,
                row -> Map.entry(TableName.of(row.getString(1)), row.getBoolean(2)),
                source.function().parent().name().text(),
                owner.text());
        if (found.isEmpty()) {
            return source.function();
        }
        TableName schema = found.get().getKey();
        if (found.get().getValue()) {
            new PostgresHelperSchema(session, schema).create();
            session.execute("ALTER SCHEMA " + dialect.quote(schema) + " OWNER TO " + dialect.quote(owner));
        }
        return TableName.of(schema.name().text(), source.function().name().text());
    }

    private void createTriggers(LoggedTable source, PostgresLogTriggers triggers) {
        String tree = "{" + source.tree() + "}";
        List<String> statements = new ArrayList<>(session.strings(REVOKES, triggers.function()));
        statements.addAll(session.strings(DISABLE, tree, triggers.function()));
        for (List<String> table : session.query(
                NEEDING_TRIGGERS, row -> List.of(row.getString(1), row.getString(2)), tree, source.oid())) {
            // Whoever adds a partition needs that right.
            statements.add("GRANT EXECUTE ON FUNCTION " + triggers.function() + " TO " + table.get(1));
            triggers.triggers().forEach(trigger -> statements.addAll(triggers.create(trigger, table.get(0))));
        }
        run(statements);
    }

    private void run(List<String> statements) {
        if (!statements.isEmpty()) {
            session.execute(String.join(";\n", statements));
        }
    }
}

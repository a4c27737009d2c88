package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.Inventory.Entry;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/** Lists from pg_catalog, under the caller's search path, which it does not trust. */
record PostgresInventory(Session session) implements Inventory {
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /** The range is what lets the index on names be used. */
    private static final String SCHEMAS = """
            SELECT nspname FROM pg_catalog.pg_namespace n WHERE pg_catalog.has_schema_privilege(n.oid, 'USAGE') AND n.oid IN (
              SELECT relnamespace FROM pg_catalog.pg_class
              WHERE relname >= '_incremental_' AND relname < '_incremental`' AND relname LIKE '%\\_state' AND relkind = 'r' AND relpersistence <> 't')
            ORDER BY 1""";

    /** Reading a table that has a policy or heirs can run its owner's code, so that is done only as its owner. */
    private static final String ENTRIES = """
            SELECT c.relname, c.relkind = 'v',
              CASE WHEN c.relname LIKE '%\\_state' AND (c.relkind <> 'r' OR c.relrowsecurity OR c.relhassubclass OR NOT pg_catalog.has_table_privilege(c.oid, 'SELECT'))
                THEN pg_catalog.pg_get_userbyid(c.relowner) END
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE n.nspname = ?::name AND c.relkind IN ('r', 'p', 'v', 'm', 'f')""";

    private static final String READ_BY_VIEW = """
            SELECT DISTINCT sn.nspname, source.relname
            FROM pg_catalog.pg_namespace n JOIN pg_catalog.pg_class v ON v.relnamespace = n.oid
            JOIN pg_catalog.pg_rewrite r ON r.ev_class = v.oid AND r.ev_type = '1'
            JOIN pg_catalog.pg_depend d ON d.classid = 'pg_catalog.pg_rewrite'::regclass AND d.objid = r.oid AND d.refclassid = 'pg_catalog.pg_class'::regclass
            JOIN pg_catalog.pg_class source ON source.oid = d.refobjid AND source.oid <> v.oid
            JOIN pg_catalog.pg_namespace sn ON sn.oid = source.relnamespace
            WHERE n.nspname = ?::name AND v.relname = ?::name ORDER BY 1, 2""";

    private static final String BYTES = """
            SELECT pg_catalog.sum(pg_catalog.pg_total_relation_size(c.oid))
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE (n.nspname = ?::name AND c.relname = ANY (pg_catalog.string_to_array(?, ' ')::name[]))
              OR (c.relname > ?::name AND c.relname < ?::name AND c.relkind = 'r' AND pg_catalog.obj_description(c.oid, 'pg_class') = (
                SELECT state.oid::text FROM pg_catalog.pg_class state JOIN pg_catalog.pg_namespace own ON own.oid = state.relnamespace
                WHERE own.nspname = ?::name AND state.relname = ?::name))
              OR (c.relkind = 'r' AND c.relname::text = ANY (pg_catalog.regexp_split_to_array((
                SELECT pg_catalog.obj_description(state.oid, 'pg_class') FROM pg_catalog.pg_class state JOIN pg_catalog.pg_namespace own ON own.oid = state.relnamespace
                WHERE own.nspname = ?::name AND state.relname = ?::name), '[ !]+')))""";

    @Override
    public List<TableName> path() {
        return session.query(
                "SELECT pg_catalog.unnest(pg_catalog.current_schemas(false))", row -> TableName.of(row.getString(1)));
    }

    @Override
    public List<TableName> path(TableName table, String stored) {
        return Tokens.of(stored, RULES).stream()
                .filter(token -> token.isName() && !token.is("pg_temp"))
                .map(token -> new TableName(List.of(RULES.name(token))))
                .toList();
    }

    @Override
    public List<TableName> schemasWithState() {
        return session.query(SCHEMAS, row -> TableName.of(row.getString(1)));
    }

    @Override
    public List<Entry> list(TableName schema) {
        return session.query(
                ENTRIES,
                row -> new Entry(
                        schema.child(new Name(row.getString(1))),
                        row.getBoolean(2),
                        Optional.ofNullable(row.getString(3)).map(Name::new).orElse(null)),
                schema.name().text());
    }

    @Override
    public View view(TableName view) {
        return new View(
                session.query(
                        READ_BY_VIEW,
                        row -> TableName.of(row.getString(1), row.getString(2)),
                        view.schema().orElseThrow().text(),
                        view.name().text()),
                List.of());
    }

    /** Rolling back to a savepoint also gives up the lock, which would hold off a DROP. */
    @Override
    public <T> T reading(Entry state, Supplier<T> read) {
        Name role = state.readAs();
        if (role == null && session.ask(Pgjdbc::isOutsideTransaction)) {
            return read.get();
        }
        // An inventory may outlive the statement that made it, and an engine knows the session only as it was then.
        Engine engine = new PostgresEngine(session);
        if (role != null) {
            engine.tables().requireRole(role);
        }
        Transaction transaction = engine.begin(state.name());
        try {
            if (role != null) {
                transaction.actAs(role);
            }
            return read.get();
        } finally {
            transaction.rollback(false);
        }
    }

    @Override
    public void readAhead(List<Entry> states, Consumer<Entry> read) {
        if (states.size() > 1
                && session.ask(Pgjdbc::isOutsideTransaction)
                && session.ask(Pgjdbc::takesSeveralStatements)) {
            states.stream()
                    .filter(state -> state.readAs() == null)
                    .forEach(state -> session.readAhead(() -> read.accept(state)));
            // If one of them fails, each is read again by itself.
            try {
                session.strings("SELECT 1");
            } catch (DatabaseFailure e) {
                session.forgetDeferred();
            }
        }
    }

    @Override
    public boolean mayBearMark(Helpers helpers) {
        // A table that moved to another schema bears it too. One with its state beside it is a namesake.
        String sql = """
                SELECT 1 FROM pg_catalog.pg_constraint k JOIN pg_catalog.pg_namespace n ON n.oid = k.connamespace
                WHERE k.conname = ?::name AND (n.nspname = ?::name OR NOT EXISTS (SELECT FROM pg_catalog.pg_class WHERE relnamespace = n.oid AND relname = ?::name))""";
        return !session.strings(
                        sql,
                        helpers.mark().text(),
                        helpers.table().schema().orElseThrow().text(),
                        helpers.state().name().text())
                .isEmpty();
    }

    @Override
    public long bytes(List<TableName> tables) {
        String schema = tables.get(0).schema().orElseThrow().text();
        // The state leads to the helpers that lie in another schema, and its comment lists the change logs.
        String state = tables.stream()
                .map(table -> table.name().text())
                .filter(name -> name.endsWith("_state"))
                .findFirst()
                .orElse("");
        String prefix = state.replaceFirst("state$", "");
        return session.first(
                        BYTES,
                        row -> row.getLong(1),
                        schema,
                        tables.stream().map(table -> table.name().text()).collect(joining(" ")),
                        prefix,
                        prefix + "~",
                        schema,
                        state,
                        schema,
                        state)
                .orElseThrow();
    }

    @Override
    public Optional<String> freshness(TableName state, TableName table) {
        String sql = """
                SELECT d.description FROM pg_catalog.pg_namespace n
                JOIN pg_catalog.pg_class s ON s.relnamespace = n.oid AND s.relname = ?::name
                JOIN pg_catalog.pg_class t ON t.relnamespace = n.oid AND t.relname = ?::name AND t.relowner = s.relowner
                JOIN pg_catalog.pg_description d ON d.objoid = s.oid AND d.classoid = 'pg_catalog.pg_class'::regclass AND d.objsubid > 0
                WHERE n.nspname = ?::name AND pg_catalog.has_any_column_privilege(t.oid, 'SELECT')""";
        return session
                .strings(
                        sql,
                        state.name().text(),
                        table.name().text(),
                        table.parent().name().text())
                .stream()
                .findFirst();
    }
}

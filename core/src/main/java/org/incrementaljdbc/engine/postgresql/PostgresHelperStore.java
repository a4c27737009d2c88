package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.engine.HelperStore;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Keeps mirrors and stages from other roles. In a {@link PostgresHelperSchema} it is enough to grant nothing. In the table's
 * schema, where GRANT ON ALL TABLES reaches them, they have row security with no policy.
 */
record PostgresHelperStore(Session session, PostgresTables tables, Helpers helpers) implements HelperStore {
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /** One in the helper schema that has no comment is new, or was restored without it. */
    private static final String FOUND = """
            SELECT n.nspname, c.relname, CASE WHEN n.nspname = asked.own THEN c.relrowsecurity ELSE comment IS NOT NULL END,
              EXISTS (SELECT FROM pg_catalog.aclexplode(c.relacl) WHERE grantee <> c.relowner), state.oid::text
            FROM (SELECT ?::name AS own, ?::name AS helper_schema) AS asked
            LEFT JOIN pg_catalog.pg_class state ON state.oid = pg_catalog.to_regclass(?),
              pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace, pg_catalog.obj_description(c.oid, 'pg_class') AS comment
            WHERE c.relname > ?::name AND c.relname < ?::name AND c.relkind = 'r'
              AND (n.nspname = asked.own OR (n.nspname = asked.helper_schema AND comment IS NULL)
                OR (comment = state.oid::text AND c.relowner = state.relowner))
            ORDER BY 2, 1""";

    private record Found(TableName name, boolean closed, boolean granted, String state) {}

    @Override
    public List<TableName> list() {
        return found().stream().map(Found::name).toList();
    }

    private List<Found> found() {
        String prefix = helpers.name("").text();
        return session
                .query(
                        FOUND,
                        row -> new Found(
                                TableName.of(row.getString(1), row.getString(2)),
                                row.getBoolean(3),
                                row.getBoolean(4),
                                String.valueOf(row.getString(5))),
                        helpers.table().parent().name().text(),
                        helpers.helperSchema().name().text(),
                        RULES.quote(helpers.state()),
                        prefix,
                        prefix + "~")
                .stream()
                .filter(found -> helpers.holdsRows(found.name().name()))
                .toList();
    }

    @Override
    public void makeRoom(List<TableName> wanted) {
        List<TableName> apart = wanted.stream().filter(this::isApart).toList();
        if (!apart.isEmpty()) {
            schema().sweep(true);
            schema().create();
            List<TableName> own = list();
            String stale = apart.stream()
                    .filter(table -> !own.contains(table))
                    .map(RULES::quote)
                    .collect(joining(", "));
            if (!stale.isEmpty()) {
                tables.briefly("DROP TABLE IF EXISTS " + stale);
            }
        }
    }

    @Override
    public void close() {
        takeBack();
        List<Found> open = found().stream().filter(found -> !found.closed()).toList();
        open.forEach(this::close);
        PostgresReaders readers = new PostgresReaders(session, helpers);
        readers.leaveToBackups(open.stream().map(Found::name).toList());
        readers.leaveStateToBackups();
    }

    /** An event trigger may give each new table to a role that the login lacks, which would leave nobody here able to refresh it. */
    private void takeBack() {
        String sql = """
                SELECT c.oid::regclass::text, pg_catalog.pg_get_userbyid(c.relowner) FROM pg_catalog.pg_class c
                WHERE c.relnamespace = ?::regnamespace AND c.relkind = 'r' AND (c.relname = ?::name OR (c.relname > ?::name AND c.relname < ?::name))
                  AND pg_catalog.pg_get_userbyid(c.relowner) <> current_user AND EXISTS (SELECT FROM pg_catalog.pg_event_trigger)""";
        String prefix = helpers.name("").text();
        session
                .query(
                        sql,
                        row -> Map.entry(row.getString(1), new Name(row.getString(2))),
                        RULES.quote(helpers.table().parent()),
                        helpers.table().name().text(),
                        prefix,
                        prefix + "~")
                .stream()
                .filter(table -> !tables.loginWithout(table.getValue()).isEmpty())
                .forEach(table -> session.execute("ALTER TABLE " + table.getKey() + " OWNER TO CURRENT_ROLE"));
    }

    private void close(Found helper) {
        String table = RULES.quote(helper.name());
        if (isApart(helper.name())) {
            session.execute("COMMENT ON TABLE " + table + " IS " + RULES.literal(helper.state()));
        } else {
            tables.briefly("ALTER TABLE " + table + " ENABLE ROW LEVEL SECURITY");
        }
    }

    @Override
    public List<TableName> arrange(List<TableName> wanted, List<TableName> sources) {
        List<Found> found = found();
        boolean changed = found.stream().anyMatch(helper -> !helper.closed());
        for (TableName place : wanted) {
            Optional<TableName> now = found.stream()
                    .map(Found::name)
                    .filter(name -> name.name().equals(place.name()))
                    .findFirst();
            if (now.isPresent() && !now.get().equals(place)) {
                makeRoom(List.of(place));
                move(now.get(), place.parent());
                changed = true;
            }
        }
        if (changed) {
            close();
            found = found();
        }
        new PostgresReaders(session, helpers)
                .keepOnlyReadersOf(
                        sources,
                        found.stream().filter(Found::granted).map(Found::name).toList());
        List<TableName> present = found.stream().map(Found::name).toList();
        return wanted.stream().filter(table -> !present.contains(table)).toList();
    }

    /** It is left open, for {@link #close} to deal with. */
    void move(TableName helper, TableName schema) {
        tables.briefly(
                "ALTER TABLE %1$s DISABLE ROW LEVEL SECURITY; COMMENT ON TABLE %1$s IS NULL; ALTER TABLE %1$s SET SCHEMA %2$s"
                        .formatted(RULES.quote(helper), RULES.quote(schema)));
    }

    @Override
    public void tidy() {
        schema().sweep(false);
    }

    private boolean isApart(TableName helper) {
        return !helper.parent().equals(helpers.table().parent());
    }

    private PostgresHelperSchema schema() {
        return new PostgresHelperSchema(session, helpers.helperSchema());
    }
}

package org.incrementaljdbc.engine.postgresql;

import org.incrementaljdbc.engine.EditWatch;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;

/**
 * A trigger on the table adds a row of format 0 to the state, once in each transaction that edits it. It is a row trigger, since
 * logical replication and writes to a partition fire no other. TRUNCATE shows in the table's storage.
 */
record PostgresEditWatch(Session session, PostgresTables tables, Helpers helpers) implements EditWatch {
    /** While this setting has a table's {@link #token}, writes to that table need no note. */
    static final String SETTING = "incremental.writing";

    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /** A state that has another owner is not ours to write. One that a subscription fills gets the publisher's notes. */
    private static final String BODY = """
            BEGIN
              IF current_setting(%1$s, true) IS DISTINCT FROM %2$s THEN
                BEGIN
                  IF EXISTS (SELECT FROM pg_class c WHERE oid = to_regclass(%3$s) AND pg_get_userbyid(relowner) = current_user
                      AND NOT EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid = c.oid)) THEN
                    INSERT INTO %4$s (format) VALUES (0);
                  END IF;
                  PERFORM set_config(%1$s, %2$s, true);
                EXCEPTION WHEN OTHERS THEN NULL;
                END;
              END IF;
              RETURN NULL;
            END""";

    /** Disabling a trigger, even for a moment, gives its row a new version. The function's comment has the versions that we left. */
    private static final String VERSION = """
            (SELECT pg_catalog.md5(pg_catalog.string_agg(pg_catalog.concat(t.tgrelid, t.tgenabled, t.xmin, t.ctid), ' ' ORDER BY t.tgrelid))
             FROM pg_catalog.pg_depend d JOIN pg_catalog.pg_trigger t ON t.oid = d.objid
             WHERE d.refclassid = 'pg_catalog.pg_proc'::regclass AND d.refobjid = f.oid AND d.classid = 'pg_catalog.pg_trigger'::regclass)""";

    private static final String LOOK = """
            SELECT EXISTS (SELECT FROM %s WHERE format = 0), EXISTS (SELECT FROM pg_catalog.pg_proc f
              WHERE f.oid = pg_catalog.to_regprocedure(?) AND f.prosrc = ? AND pg_catalog.obj_description(f.oid, 'pg_proc') = %s
                AND f.proowner = (SELECT relowner FROM pg_catalog.pg_class WHERE oid = ?::regclass))""";

    private record Taken(boolean noted, boolean watched) {}

    static String token(Helpers helpers) {
        return Helpers.digest(RULES.quote(helpers.table())).substring(0, 12);
    }

    @Override
    public void look() {
        taken();
    }

    private Taken taken() {
        String state = RULES.quote(helpers.state());
        return session.first(
                        LOOK.formatted(state, VERSION),
                        row -> new Taken(row.getBoolean(1), row.getBoolean(2)),
                        function(),
                        body(),
                        state)
                .orElseThrow();
    }

    @Override
    public Verdict take() {
        Taken taken = taken();
        if (taken.noted()) {
            session.execute("DELETE FROM " + RULES.quote(helpers.state()) + " WHERE format = 0");
        }
        if (!taken.watched()) {
            start();
        }
        return taken.noted() ? Verdict.EDITED : taken.watched() ? Verdict.UNEDITED : Verdict.UNKNOWN;
    }

    /** An owner who may not use PL/pgSQL goes without, and each refresh compares the whole table. */
    private void start() {
        String create =
                "CREATE OR REPLACE FUNCTION %s RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS %s"
                        .formatted(function(), RULES.literal(body()));
        if (!new PostgresSavepoint(session).attempt(create, "42501|42704")) {
            return;
        }
        tables.briefly("""
                REVOKE ALL ON FUNCTION %3$s FROM PUBLIC;
                CREATE OR REPLACE TRIGGER %1$s AFTER INSERT OR UPDATE OR DELETE ON %2$s FOR EACH ROW
                  WHEN (pg_catalog.current_setting(%4$s, true) IS DISTINCT FROM %5$s) EXECUTE FUNCTION %3$s;
                ALTER TABLE %2$s ENABLE ALWAYS TRIGGER %1$s""".formatted(
                        RULES.quote(helpers.name("edited")),
                        RULES.quote(helpers.table()),
                        function(),
                        RULES.literal(SETTING),
                        RULES.literal(token(helpers))));
        // An event trigger may have given the state to another role.
        String finish = """
                SELECT pg_catalog.format('COMMENT ON FUNCTION %%1$s IS %%2$L; ALTER FUNCTION %%1$s OWNER TO %%3$s', f.oid::regprocedure, %s, state.relowner::regrole)
                FROM pg_catalog.pg_proc f, pg_catalog.pg_class state WHERE f.oid = ?::regprocedure AND state.oid = ?::regclass""";
        session.strings(finish.formatted(VERSION), function(), RULES.quote(helpers.state()))
                .forEach(session::execute);
    }

    @Override
    public void stop() {
        if (exists()) {
            tables.briefly("DROP FUNCTION " + function() + " CASCADE");
        }
    }

    void changeOwner(Name owner) {
        if (exists()) {
            session.execute("ALTER FUNCTION " + function() + " OWNER TO " + RULES.quote(owner));
        }
    }

    private boolean exists() {
        return !session.strings("SELECT 1 WHERE pg_catalog.to_regprocedure(?) IS NOT NULL", function())
                .isEmpty();
    }

    private String function() {
        return RULES.quote(helpers.table("edited")) + "()";
    }

    private String body() {
        String state = RULES.quote(helpers.state());
        return BODY.formatted(RULES.literal(SETTING), RULES.literal(token(helpers)), RULES.literal(state), state);
    }
}

package org.incrementaljdbc.engine.postgresql;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;

/**
 * Takes the views on a table out of the way while its columns change.
 *
 * @param table its quoted name
 */
record PostgresViews(Session session, String table) {
    /** For each view on the table: a statement that unhooks it but keeps its columns, and one that restores it. */
    private static final String UNHOOKING = """
            SELECT head || (SELECT 'SELECT ' || string_agg(format('NULL::%s%s AS %I', format_type(atttypid, atttypmod),
                  CASE WHEN attcollation <> 0 THEN ' COLLATE ' || attcollation::regcollation END, attname), ', ' ORDER BY attnum)
                FROM pg_attribute WHERE attrelid = v.oid AND attnum > 0),
              head || pg_get_viewdef(v.oid)
            FROM pg_class v, format('CREATE OR REPLACE VIEW %s %s AS ', v.oid::regclass, 'WITH (' || array_to_string(v.reloptions, ', ') || ')') AS head
            WHERE v.relkind = 'v' AND v.oid IN (SELECT r.ev_class FROM pg_rewrite r JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
              WHERE d.refclassid = 'pg_class'::regclass AND d.refobjid = ?::regclass)""";

    /** The views that use one of some columns, and the views on those, each after all that it reads. */
    private static final String READERS = """
            WITH RECURSIVE uses AS (
              SELECT r.ev_class AS reader, d.refobjid AS read, d.refobjsubid AS attnum
              FROM pg_rewrite r JOIN pg_class v ON v.oid = r.ev_class AND v.relkind = 'v' AND r.rulename = '_RETURN'
              JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND d.refclassid = 'pg_class'::regclass AND d.refobjid <> r.ev_class),
            readers (reader, depth) AS (
              SELECT reader, 1 FROM uses JOIN pg_attribute a ON a.attrelid = read AND a.attnum = uses.attnum WHERE read = ?::regclass AND a.attname IN (%s)
              UNION SELECT uses.reader, depth + 1 FROM readers JOIN uses ON read = readers.reader WHERE depth < 1000)
            SELECT reader::regclass::text FROM readers GROUP BY reader ORDER BY max(depth), 1""";

    /** Statements that make a view again, with all that goes when it is dropped. Default privileges must not add to its grants. */
    private static final String REMAKING = """
            WITH v AS (SELECT oid, oid::regclass AS name, relowner, relacl, reloptions FROM pg_class WHERE oid = ?::regclass),
              a AS (SELECT name, a.* FROM v JOIN pg_attribute a ON attrelid = v.oid WHERE attnum > 0)
            SELECT sql FROM (
              SELECT 1, format('CREATE VIEW %s %s AS %s', name, 'WITH (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(oid)) FROM v
              UNION SELECT 2, format('REVOKE ALL ON %s FROM %s', name, CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
                FROM v, pg_default_acl, aclexplode(defaclacl) WHERE defaclobjtype = 'r' AND pg_get_userbyid(defaclrole) = current_user AND grantee <> defaclrole
              UNION SELECT 3, format('ALTER VIEW %s OWNER TO %s', name, relowner::regrole) FROM v
              UNION SELECT 4, format('GRANT %s %s ON %s TO %s%s', privilege_type, part, name, CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
                  CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
                FROM (SELECT name, '' AS part, relacl AS acl FROM v UNION ALL SELECT name, format('(%I)', attname), attacl FROM a) AS granted, aclexplode(acl)
              UNION SELECT 4, format('COMMENT ON VIEW %s IS %L', name, comment) FROM v, obj_description(oid, 'pg_class') AS comment WHERE comment IS NOT NULL
              UNION SELECT 4, format('COMMENT ON COLUMN %s.%I IS %L', name, attname, comment) FROM a, col_description(name, attnum) AS comment WHERE comment IS NOT NULL
              UNION SELECT 4, format('ALTER VIEW %s ALTER %I SET DEFAULT %s', name, attname, pg_get_expr(adbin, adrelid)) FROM a JOIN pg_attrdef ON adrelid = name AND adnum = attnum
              UNION SELECT 4, pg_get_triggerdef(t.oid) FROM v JOIN pg_trigger t ON tgrelid = v.oid
              UNION SELECT 4, pg_get_ruledef(r.oid) FROM v JOIN pg_rewrite r ON ev_class = v.oid AND rulename <> '_RETURN'
            ) AS parts (turn, sql) ORDER BY turn, sql""";

    /** For columns that go and come back as they were. The views stay the same objects. */
    void unhookedDuring(Runnable change) {
        List<List<String>> views = session.query(UNHOOKING, row -> List.of(row.getString(1), row.getString(2)), table);
        views.forEach(view -> session.execute(view.get(0)));
        change.run();
        views.forEach(view -> session.execute(view.get(1)));
    }

    /** A view's column cannot change its type, so the views that use these are dropped and made again. */
    void remadeAfter(List<Name> retyped, Runnable change) {
        List<String> views = retyped.isEmpty()
                ? List.of()
                : session.strings(
                        READERS.formatted(String.join(", ", Collections.nCopies(retyped.size(), "?::name"))),
                        Stream.concat(Stream.of(table), retyped.stream().map(Name::text))
                                .toArray(String[]::new));
        List<String> remaking = views.stream()
                .flatMap(view -> session.strings(REMAKING, view).stream())
                .toList();
        if (!views.isEmpty()) {
            session.execute("DROP VIEW " + String.join(", ", views));
        }
        change.run();
        remaking.forEach(session::execute);
    }
}

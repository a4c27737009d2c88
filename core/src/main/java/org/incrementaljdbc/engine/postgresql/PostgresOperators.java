package org.incrementaljdbc.engine.postgresql;

import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.Session;

/** Finds the equality of a type of the user's or an extension's. Off the search path, {@code =} would compare citext as text. */
record PostgresOperators(Session session) {
    /** A subquery for the type behind any domains over the one with this oid. */
    static String baseType(String oid) {
        return """
                (WITH RECURSIVE chain (oid) AS (SELECT %s UNION ALL SELECT typbasetype FROM chain JOIN pg_type USING (oid) WHERE typtype = 'd')
                 SELECT oid FROM chain JOIN pg_type USING (oid) WHERE typtype <> 'd')""".formatted(oid);
    }

    private static final String HIDDEN_EQUALITY = """
            SELECT format('OPERATOR(%%s.%%s)', o.oprnamespace::regnamespace, o.oprname)
            FROM pg_opclass class JOIN pg_am am ON am.oid = class.opcmethod
            JOIN pg_amop member ON member.amopfamily = class.opcfamily AND member.amoplefttype = class.opcintype AND member.amoprighttype = class.opcintype
              AND member.amopstrategy = CASE am.amname WHEN 'btree' THEN 3 WHEN 'hash' THEN 1 END
            JOIN pg_operator o ON o.oid = member.amopopr
            WHERE class.opcdefault AND class.opcintype = %s AND NOT (o.oprname = '=' AND pg_operator_is_visible(o.oid))
            ORDER BY am.amname LIMIT 1""".formatted(baseType("?::oid"));

    SqlType withEquality(SqlType type, String oid) {
        return session.first(HIDDEN_EQUALITY, row -> type.withEquality(row.getString(1)), oid)
                .orElse(type);
    }

    /** For a type that the real driver has described. It qualifies the name of one that is off the search path. */
    SqlType withEquality(SqlType type) {
        if (!type.sql().contains("\".\"")) {
            return type;
        }
        String sql =
                "SELECT t.oid FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace WHERE t.typname = ?::name AND concat('\"', nspname, '\".\"', typname, '\"') = ?";
        return session.strings(sql, type.family(), type.sql()).stream()
                .findFirst()
                .map(oid -> withEquality(type, oid))
                .orElse(type);
    }
}

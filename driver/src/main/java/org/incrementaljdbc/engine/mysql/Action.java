package org.incrementaljdbc.engine.mysql;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a statement of the dialect does, as its first words show.
 *
 * @param table quoted; empty for a query
 * @param rest what follows the table's name
 */
record Action(Kind kind, String table, String rest) {
    enum Kind {
        CREATE_WORK_TABLE("CREATE TEMPORARY TABLE"),
        CREATE("CREATE TABLE"),
        ALTER("ALTER TABLE"),
        DROP("DROP TABLE IF EXISTS"),
        INSERT("INSERT INTO"),
        CHANGE("UPDATE|DELETE FROM|DELETE _old FROM"),
        OTHER("(?!)");

        private final Pattern start;

        Kind(String verbs) {
            start = Pattern.compile("(?:" + verbs + ") ((?:`[^`]*`)+\\.(?:`[^`]*`)+)");
        }
    }

    static Action of(String sql) {
        for (Kind kind : Kind.values()) {
            Matcher start = kind.start.matcher(sql);
            if (start.lookingAt()) {
                return new Action(kind, start.group(1), sql.substring(start.end()));
            }
        }
        return new Action(Kind.OTHER, "", sql);
    }
}

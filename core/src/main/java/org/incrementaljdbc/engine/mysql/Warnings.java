package org.incrementaljdbc.engine.mysql;

import java.sql.SQLException;
import java.util.Set;
import org.incrementaljdbc.session.Session;

/** Strict mode holds neither in a plain SELECT nor, on MariaDB, in every plan for an INSERT. A cut value is then only a warning. */
final class Warnings {
    /** A value that is too long, out of range, or not of its type. */
    private static final Set<Integer> LOSSES = Set.of(1260, 1264, 1265, 1292, 1301, 1366, 1406, 1411);

    private Warnings() {}

    /** Looks at the last statement that read a table. */
    static void failOnLoss(Session session) {
        session.query("SHOW WARNINGS", row -> {
            if (LOSSES.contains(row.getInt("Code")) && row.getString("Level").equals("Warning")) {
                throw new SQLException(row.getString("Message"), "22000", row.getInt("Code"));
            }
            return true;
        });
    }
}

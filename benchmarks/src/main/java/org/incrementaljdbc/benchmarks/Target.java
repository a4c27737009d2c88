package org.incrementaljdbc.benchmarks;

import java.sql.SQLException;
import java.util.List;
import org.incrementaljdbc.workload.Sandbox;

/** The table that one way maintains, and the SELECT that it must equal. */
record Target(Sandbox sandbox, String name, String select) {
    /** Builds it as an ordinary table. */
    void create(List<String> indexes) throws SQLException {
        sandbox.execute("CREATE TABLE " + name + " AS " + select);
        for (String columns : indexes) {
            sandbox.transact(sandbox.engine().createIndex(name, columns));
        }
    }
}

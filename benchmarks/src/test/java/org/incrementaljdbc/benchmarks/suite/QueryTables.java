package org.incrementaljdbc.benchmarks.suite;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.workload.PublishedQuery;
import org.incrementaljdbc.workload.Rows;
import org.incrementaljdbc.workload.Sandbox;

/** One incremental table for each published query, named after it. */
record QueryTables(Sandbox sandbox, List<PublishedQuery> queries) {
    void create() throws SQLException {
        for (PublishedQuery query : queries) {
            sandbox.execute("CREATE INCREMENTAL TABLE %s WITH (refresh_mode = 'incremental') AS %s"
                    .formatted(query.name(), query.select()));
        }
    }

    /** Throws unless each table then equals its SELECT. Returns the reason of each that was recomputed whole. */
    Map<String, String> refreshAndCheck() throws SQLException {
        Map<String, String> whole = new LinkedHashMap<>();
        for (PublishedQuery query : queries) {
            Rows.Row report =
                    sandbox.query("REFRESH INCREMENTAL TABLE " + query.name()).first();
            if (!report.get("mode").equals("incremental")) {
                whole.put(query.name(), report.get("reason"));
            }
            query.check(sandbox, query.name());
        }
        return whole;
    }
}

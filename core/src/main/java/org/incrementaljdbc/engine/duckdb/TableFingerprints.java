package org.incrementaljdbc.engine.duckdb;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;

/**
 * Tells a table from one that another process made in its place. Object ids are dealt anew each time a file is opened, but a new
 * table starts in another block of it. So may an old one after a checkpoint, which only costs a reading of all its rows.
 */
record TableFingerprints(Session session) {
    private static final String FIRST_SEGMENT = """
            SELECT concat_ws(' ', column_id, block_id, block_offset, stats) FROM pragma_storage_info(%s)
            WHERE row_group_id = 0 AND block_id >= 0 ORDER BY column_id, column_path, segment_id LIMIT 1""";

    /** Asking lists every segment, so a connection does it once. From then on the object id will do. */
    private static final PerConnection<Set<String>> CONFIRMED = new PerConnection<>(ConcurrentHashMap::newKeySet);

    String of(Relation table, String last) {
        Set<String> confirmed = CONFIRMED.of(session);
        if (confirmed.contains(table.identity() + " " + last)) {
            return last;
        }
        String name = LexicalRules.DUCKDB.literal(LexicalRules.DUCKDB.quote(table.name()));
        String fingerprint =
                Helpers.digest(session.strings(FIRST_SEGMENT.formatted(name)).toString());
        confirmed.add(table.identity() + " " + fingerprint);
        return fingerprint;
    }
}

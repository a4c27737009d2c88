package org.incrementaljdbc.engine.postgresql;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Lexer;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;

/**
 * Fills a work table again instead of dropping and making it. Even a dropped table keeps its lock until the commit, so a few
 * thousand batches in one transaction would use up the server's locks.
 */
final class PostgresWorkTables {
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    private final Map<TableName, String> madeBy = new HashMap<>();

    private final Set<TableName> spare = new LinkedHashSet<>();

    long create(Session session, Operation.CreateTable create) {
        TableName table = create.table();
        String earlier = madeBy.put(table, create.sql());
        if (spare.remove(table)) {
            // Queries that differ only in their literals have the same columns.
            boolean fits =
                    earlier != null && new Lexer(earlier, RULES).shape() == new Lexer(create.sql(), RULES).shape();
            session.execute((fits ? "TRUNCATE " : "DROP TABLE ") + RULES.quote(table));
            if (fits) {
                return session.execute("INSERT INTO " + RULES.quote(table) + "\n" + create.query());
            }
        }
        return session.execute(create.sql());
    }

    void release(Operation.DropWorkTables drop) {
        spare.addAll(drop.tables());
    }

    /** The SQL that drops those that were released. */
    Optional<String> dropping() {
        return spare.isEmpty()
                ? Optional.empty()
                : Optional.of(spare.stream().map(RULES::quote).collect(Collectors.joining(", ", "DROP TABLE ", "")));
    }
}

package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;

/**
 * Adds and drops our indexes. The caller's transaction allows no DDL, so there a drop waits until the commit, and an index
 * that is made again on the same columns simply stays. That lets a table from before primary keys be refreshed in one.
 */
final class Indexes {
    private static final LexicalRules RULES = LexicalRules.MYSQL;

    private final Session session;
    private final Ddl ddl;
    private final boolean isOwnTransaction;

    /** What each index of the incremental table that is yet to be dropped is on. */
    private final Map<Name, String> toDrop = new LinkedHashMap<>();

    Indexes(Session session, Ddl ddl, boolean isOwnTransaction) {
        this.session = session;
        this.ddl = ddl;
        this.isOwnTransaction = isOwnTransaction;
    }

    void add(Operation.AddIndex add) {
        if (toDrop.remove(add.index(), add.parts())) {
            return;
        }
        if (add.primaryKey().isEmpty() || !new PrimaryKey(session, ddl, add.table()).offer(add.primaryKey())) {
            ddl.alter(RULES.quote(add.table()), adding(add.index(), add.parts()), dropping(add.index()));
        }
    }

    /** Drops those on the incremental table itself. */
    void dropAll() {
        Helpers helpers = ddl.helpers();
        new PrimaryKey(session, ddl, helpers.table()).drop();
        Map<String, List<Schema.Part>> indexes = new Schema(session).indexes(helpers.table());
        for (Name name : List.of(helpers.keyIndex(), helpers.scopeIndex())) {
            List<Schema.Part> index = indexes.get(name.text());
            if (index != null) {
                toDrop.put(name, index.stream().map(Indexes::text).collect(joining(", ", "(", ")")));
            }
        }
        if (isOwnTransaction) {
            settle();
        }
    }

    /** To be called before the commit. */
    void settle() {
        toDrop.forEach(
                (name, parts) -> ddl.alter(RULES.quote(ddl.helpers().table()), dropping(name), adding(name, parts)));
        toDrop.clear();
    }

    private static String text(Schema.Part part) {
        return RULES.quote(new Name(requireNonNull(part.column())))
                + (part.prefix() == null ? "" : "(" + part.prefix() + ")");
    }

    private static String adding(Name index, String parts) {
        return "ADD INDEX " + RULES.quote(index) + " " + parts;
    }

    private static String dropping(Name index) {
        return "DROP INDEX " + RULES.quote(index);
    }
}

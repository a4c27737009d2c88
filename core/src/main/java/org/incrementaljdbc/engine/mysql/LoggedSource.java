package org.incrementaljdbc.engine.mysql;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Tokens;

/** The ways in which a table's rows can change with no trigger firing. Some rule a log out, and the rest leave a trace. */
final class LoggedSource {
    private static final String COMPARE = "use tracking = 'compare'";

    private static final String CASCADES = """
            SELECT constraint_name FROM information_schema.referential_constraints WHERE constraint_schema = ? AND table_name = ?
              AND NOT (update_rule IN ('RESTRICT', 'NO ACTION') AND delete_rule IN ('RESTRICT', 'NO ACTION'))""";

    private static final String VIRTUAL_COLUMNS =
            "SELECT column_name, generation_expression FROM information_schema.columns" + Schema.OF_TABLE
                    + " AND extra LIKE 'VIRTUAL%' ORDER BY ordinal_position";

    /** A column that is computed each time it is read. */
    private record Virtual(Name name, String expression) {}

    private final Session session;
    private final boolean isMariaDb;
    private final Source source;
    private final Schema.Entry entry;
    private final List<String> storage;
    private final List<Virtual> virtuals;

    LoggedSource(Session session, boolean isMariaDb, Source source) {
        this.session = session;
        this.isMariaDb = isMariaDb;
        this.source = source;
        entry = new Schema(session).find(source.name()).orElseThrow(MySqlEngine::busy);
        storage = new InnoDb(session, isMariaDb).facts(source.name());
        virtuals = session.query(
                VIRTUAL_COLUMNS,
                row -> new Virtual(new Name(row.getString(1)), row.getString(2)),
                Schema.parts(source.name()));
    }

    /** Why a log would miss changes. */
    Optional<String> obstacle() {
        if (!"InnoDB".equals(entry.engine())) {
            return Optional.of("it is not an InnoDB table. List the tables that a view reads, or " + COMPARE);
        } else if (entry.partitioned()) {
            return Optional.of("a partition can be exchanged, changed and put back with no trace. Instead, " + COMPARE);
        } else if (storage.isEmpty()) {
            return Optional.of(lacking("PROCESS to notice a TRUNCATE, which fires no trigger"));
        } else if (new Replication(session).isRunning()) {
            return Optional.of("this server is a replica, and replicated rows fire no trigger. Instead, " + COMPARE);
        }
        return cascade().or(this::unsteadyColumn);
    }

    static String lacking(String what) {
        return "the login needs " + what + ". Grant that, or " + COMPARE;
    }

    private Optional<String> cascade() {
        return session.first(
                CASCADES,
                row -> "its foreign key " + row.getString(1)
                        + " changes rows without firing triggers. Make that RESTRICT, or " + COMPARE,
                Schema.parts(source.name()));
    }

    /** Only MariaDB lets one read the clock. A virtual column may read another, so all are in doubt if any is read. */
    private Optional<String> unsteadyColumn() {
        List<Name> read = Column.names(source.read());
        if (!isMariaDb || virtuals.stream().map(Virtual::name).noneMatch(read::contains)) {
            return Optional.empty();
        }
        return virtuals.stream()
                .filter(column -> !MySqlRoutines.isSelfContained(Tokens.of(column.expression(), LexicalRules.MYSQL)))
                .findFirst()
                .map(column ->
                        "its virtual column " + column.name() + " may change with no write. Instead, " + COMPARE);
    }

    /** Differs after a TRUNCATE, an ALTER that can change values, or a spell of replication. */
    String traces() {
        return List.of(storage, source.relation().columns(), virtuals, lastAltered(), new Replication(session).traces())
                .toString();
    }

    /** MariaDB shows that a column was dropped and added again only by the time of the last ALTER, in whole seconds. */
    private String lastAltered() {
        if (isMariaDb && entry.created() == entry.now()) {
            session.execute("DO SLEEP(GREATEST(0, " + entry.now() + " + 1.02 - UNIX_TIMESTAMP(NOW(6))))");
        }
        return isMariaDb ? Long.toString(entry.created()) : "";
    }
}

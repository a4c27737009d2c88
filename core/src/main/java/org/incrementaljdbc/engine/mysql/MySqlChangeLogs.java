package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.engine.ChangeLogs;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Change logs that triggers fill. A run takes out of its table's log just the rows that it saw, so none is passed by. */
final class MySqlChangeLogs implements ChangeLogs {
    private static final String TRIGGERS = """
            SELECT trigger_name, action_statement, UNIX_TIMESTAMP(created) FROM information_schema.triggers
            WHERE event_object_schema = ? AND event_object_table = ?""";
    private static final String NAMED_LIKE =
            "SELECT trigger_schema, trigger_name FROM information_schema.triggers WHERE trigger_name LIKE ?";

    /** Row by row through the key: a scan would wait for the writers, and a key that is not there would lock them out. */
    private static final String TAKE_OUT =
            "DELETE _log FROM %s AS _seen STRAIGHT_JOIN %s AS _log FORCE INDEX (PRIMARY) ON _log.id = _seen.id WHERE _seen.event = '%s'";

    private static final String RIGHTS =
            "TRIGGER and SELECT on it and INSERT in the table's database, all in its own name or all through its default role";

    private final Session session;
    private final MySqlDialect dialect;
    private final Caller caller;
    private final MySqlTransaction transaction;
    private final Helpers helpers;
    private final Schema schema;

    MySqlChangeLogs(Session session, MySqlDialect dialect, Caller caller, MySqlTransaction transaction) {
        this.session = session;
        this.dialect = dialect;
        this.caller = caller;
        this.transaction = transaction;
        helpers = transaction.helpers();
        schema = new Schema(session);
    }

    private record Trigger(String name, String body, String created) {}

    @Override
    public Look look(Source source, @Nullable String position) {
        LoggedSource logged = new LoggedSource(session, caller.isMariaDb(), source);
        Optional<String> obstacle = logged.obstacle();
        if (obstacle.isPresent()) {
            return new Look.Impossible(obstacle.get());
        }
        LogTriggers log = new LogTriggers(helpers, source);
        List<String> logStorage = new InnoDb(session, caller.isMariaDb()).factsStartingWith(log.prefix());
        List<Trigger> triggers = fitting(log);
        if (Math.min(logStorage.size(), triggers.size()) < LogTriggers.EVENTS.size()) {
            return definer(log).isPresent() ? new Look.Missing() : new Look.Impossible(LoggedSource.lacking(RIGHTS));
        }
        String now = Helpers.digest(logged.traces() + logStorage + triggers);
        if (!now.equals(position)) {
            // An old snapshot may lack rows that were committed before the triggers were made.
            return new Look.Present(incomplete(log), transaction.readsLatest() ? now : null);
        }
        Optional<Boolean> keyed = session.first(
                "SELECT min(keyed) FROM (" + log.rows("keyed") + ") AS _log HAVING count(*) > 0",
                row -> row.getBoolean(1));
        Feed written = keyed.orElse(!log.keys().isEmpty()) ? keys(log) : incomplete(log);
        return new Look.Present(keyed.isEmpty() ? new Feed.Empty(written) : written, now);
    }

    private Optional<Name> definer(LogTriggers log) {
        return new Definers(session, caller, transaction.owner()).of(log);
    }

    private List<Trigger> fitting(LogTriggers log) {
        List<Trigger> all = session.query(
                TRIGGERS,
                row -> new Trigger(row.getString(1), requireNonNullElse(row.getString(2), ""), row.getString(3)),
                Schema.parts(log.source().name()));
        return LogTriggers.EVENTS.stream()
                .flatMap(event -> all.stream()
                        .filter(trigger ->
                                trigger.name().equals(log.trigger(event).name().text())
                                        && trigger.body().startsWith(log.label(event))))
                .toList();
    }

    private Feed keys(LogTriggers log) {
        List<Column> key = log.source().identity().columns();
        String named = IntStream.range(0, key.size())
                .mapToObj(i -> dialect.quote(log.keys().get(i).name()) + " AS "
                        + dialect.quote(key.get(i).name()))
                .collect(joining(", "));
        return new Feed.Keys(
                note(log, "SELECT * FROM (" + log.rows("*") + ") AS _log WHERE keyed"),
                "SELECT DISTINCT " + named + " FROM " + dialect.quote(seen()),
                takeOut(log));
    }

    private Feed incomplete(LogTriggers log) {
        return new Feed.Incomplete(Stream.concat(note(log, log.rows("id")).stream(), takeOut(log).stream())
                .toList());
    }

    private List<Step> note(LogTriggers log, String rows) {
        return dialect.stage("read the change log of " + log.source().name(), seen(), rows, List.of());
    }

    private List<Step> takeOut(LogTriggers log) {
        Stream<Step> deletes = LogTriggers.EVENTS.stream()
                .map(event -> Step.of(
                        "take those rows out of the log",
                        new Operation.Change(
                                log.table(event),
                                TAKE_OUT.formatted(dialect.quote(seen()), dialect.quote(log.table(event)), event))));
        return Stream.concat(deletes, dialect.discard(List.of(seen())).stream()).toList();
    }

    private TableName seen() {
        return helpers.table("seen");
    }

    /** In the caller's transaction the source goes on being compared, until a run in auto-commit. */
    @Override
    public void install(Source source) {
        if (!transaction.isOwn()) {
            return;
        }
        LogTriggers log = new LogTriggers(helpers, source);
        // A log holds the keys of rows that the SELECT filters out, even where there is no mirror.
        new Accounts(session, caller).requireNoReaderOfCopyAlone(log.table(LogTriggers.EVENTS.get(0)), source);
        Name definer = definer(log).orElseThrow(MySqlEngine::busy);
        Ddl ddl = transaction.ddl();
        ddl.use(Schema.of(source.name()));
        for (String event : LogTriggers.EVENTS) {
            String dropTrigger = dropTrigger(log.trigger(event));
            String dropTable = dialect.dropTable(log.table(event)).sql();
            ddl.accompany(dropTrigger, null);
            ddl.accompany(dropTable, null);
            ddl.accompany(log.createTable(event), dropTable);
            ddl.accompany(log.createTrigger(event, definer), dropTrigger);
        }
    }

    /** This is never undone, since a later run installs what is missing. */
    @Override
    public void removeAllBut(List<Source> kept) {
        if (!transaction.isOwn()) {
            return;
        }
        Predicate<TableName> unwanted = name -> kept.stream()
                .noneMatch(source -> name.name()
                        .text()
                        .startsWith(helpers.log(source.name()).name().text()));
        List<TableName> tables = schema.startingWith(helpers.table("log_")).stream()
                .map(helpers.table()::sibling)
                .filter(unwanted)
                .toList();
        Stream.concat(
                        triggers(!tables.isEmpty()).stream().filter(unwanted).map(this::dropTrigger),
                        tables.stream().map(table -> dialect.dropTable(table).sql()))
                .forEach(sql -> transaction.ddl().accompany(sql, null));
    }

    /** MariaDB opens every table of the databases that it looks in. */
    private List<TableName> triggers(boolean inEveryDatabase) {
        String prefix = helpers.name("log_").text();
        String own = " AND event_object_schema = " + dialect.rules().literal(Schema.of(helpers.table()));
        return session
                .query(
                        NAMED_LIKE + (inEveryDatabase ? "" : own),
                        row -> TableName.of(row.getString(1), row.getString(2)),
                        prefix + "%")
                .stream()
                .filter(trigger -> trigger.name()
                        .text()
                        .matches(prefix + "[0-9a-f]{6}_[a-z]{3}" + LogTriggers.suffix(helpers, Schema.of(trigger))))
                .toList();
    }

    private String dropTrigger(TableName trigger) {
        return "DROP TRIGGER IF EXISTS " + dialect.quote(trigger);
    }
}

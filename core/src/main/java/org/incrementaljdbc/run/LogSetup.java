package org.incrementaljdbc.run;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.SharedLogs;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Installs and drops shared logs in short transactions before and after a run's own. The sources are then locked only for a
 * moment, and the run's snapshot is a position that the next run can start from.
 */
final class LogSetup {
    private static final Logger LOG = LoggerFactory.getLogger(LogSetup.class);

    /** Ends a try, so that logs can be installed before the next. */
    static final class Needed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Needed() {
            super(null, null, false, false);
        }
    }

    private final Session session;
    private final Engine engine;
    private final TableName table;
    private final Set<List<Object>> tried = new HashSet<>();
    private final Set<String> names = new TreeSet<>();
    private List<Source> due = List.of();
    private @Nullable Name role;

    LogSetup(Session session, Engine engine, TableName table) {
        this.session = session;
        this.engine = engine;
        this.table = table;
    }

    /** Throws {@link Needed} unless each of these has had its try. */
    void require(SharedLogs logs, List<Source> sources) {
        due = sources.stream()
                .filter(source -> tried.add(List.of(source.name(), source.read())))
                .toList();
        if (!due.isEmpty()) {
            role = logs.role(due.get(0));
            due.forEach(source -> names.add(logs.name(source).text()));
            throw new Needed();
        }
    }

    /** Only a log that an option asks for is waited for. */
    void install() {
        for (Source source : due) {
            aside(session, role, logs -> logs.alter(() -> logs.install(source), Logs.isAskedFor(source)));
        }
    }

    /** Leaves no trigger that was installed for this statement alone. */
    void withdraw() {
        if (!names.isEmpty()) {
            aside(session.unstoppable(), role, logs -> {
                logs.withdraw(names);
                logs.dropRetired(names);
            });
        }
    }

    /** After a commit, drops the logs that the run left with no reader, or had installed and then did not need. */
    void finish(Set<String> needed, Set<String> retired) {
        names.removeAll(needed);
        withdraw();
        if (!retired.isEmpty()) {
            aside(session.unstoppable(), null, logs -> logs.dropRetired(retired));
        }
    }

    /** A failure here costs only speed, or is met again by the run itself. */
    private void aside(Session on, @Nullable Name as, Consumer<SharedLogs> work) {
        try {
            Engine its = on.equals(session) ? engine : Engines.open(on);
            Transaction transaction = its.begin(table);
            try {
                SharedLogs logs = (SharedLogs)
                        its.changeLogs(new Helpers(table, its.dialect().rules()), transaction);
                logs.beginAside(as);
                work.accept(logs);
                transaction.commit();
            } catch (RuntimeException e) {
                transaction.rollback(true);
                throw e;
            }
        } catch (DatabaseFailure e) {
            LOG.debug("a change log was left as it is", e);
        }
    }
}

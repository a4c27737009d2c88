package org.incrementaljdbc.engine.lakehouse;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All or nothing, on an engine that commits each statement. Taking the lease notes where each table stands, and one
 * UPDATE saves the state and lets go. A run that ends without that is undone: by itself, or else by the next.
 */
final class LeasedTransaction implements Transaction, StateKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(LeasedTransaction.class);

    private final LakehouseContext lake;
    private final Settings settings;
    private final CachingWorkTableReader reader;
    private final ExistingTables family;
    private final Helpers helpers;
    private final @Nullable LeaseRow seen;
    private final Set<TableName> workTables = new LinkedHashSet<>();
    private @Nullable Lease lease;
    private @Nullable Journal journal;
    private @Nullable Text saved;
    private String identity;
    private boolean dropsState;
    private boolean writeFailed;

    /** The family was listed after the row was read, so no run can have changed it if the row is still the same. */
    LeasedTransaction(
            LakehouseContext lake,
            Settings settings,
            CachingWorkTableReader reader,
            ExistingTables family,
            @Nullable LeaseRow seen) {
        this.lake = lake;
        this.settings = settings;
        this.reader = reader;
        this.family = family;
        this.seen = seen;
        helpers = family.helpers();
        identity = seen == null ? "" : seen.identity();
    }

    @Override
    public boolean isOwn() {
        return true;
    }

    @Override
    public boolean hasOneSnapshot() {
        return false;
    }

    @Override
    public boolean canRetry() {
        return true;
    }

    @Override
    public void lock(TableName state) {
        if (seen == null) {
            throw Problem.STATE_LOST.with(state);
        }
        if (seen.holder() != null) {
            new Recovery(lake, settings, helpers).takeOver(seen, seen.holder());
            throw Lease.tryAgain();
        }
        // Leftovers go first, or an undo could put back what an earlier run had set aside. A run that took the lease
        // meanwhile may own some of them, so the row is checked once more.
        List<TableName> leftovers = family.workTables();
        if (!leftovers.isEmpty()) {
            if (LeaseRow.read(lake, state)
                    .filter(row -> row.turn() == seen.turn())
                    .isEmpty()) {
                throw Lease.tryAgain();
            }
            leftovers.forEach(table -> lake.write(lake.dropping(table)));
        }
        lease = Lease.take(lake, state, seen, start());
    }

    private Journal start() {
        Versions.Start start = lake.versions().start(lake.session(), family);
        journal = start.journal();
        settings.pin(lake.versions().settingsFor(start.journal()));
        reader.answer(start.isLarge());
        return start.journal();
    }

    @Override
    public Optional<StateKeeper> stateKeeper() {
        return Optional.of(this);
    }

    @Override
    public void reserve(TableName state, String row) {
        dropsState = false;
        lake.format().requireFormat(lake.session(), family);
        if (lease != null) {
            return; // the state of a table that was dropped with plain SQL serves again
        }
        Journal found = start();
        try {
            lease = Lease.create(lake, state, row, found);
        } catch (DatabaseFailure failure) {
            throw lake.format().isConflict(failure) || lake.family(helpers).has(state) ? Lease.tryAgain() : failure;
        }
    }

    @Override
    public void save(Text state) {
        saved = state;
    }

    @Override
    public Optional<Text> known(int format) {
        return Optional.ofNullable(saved)
                .or(() -> Optional.ofNullable(seen)
                        .filter(row -> row.format() <= format)
                        .map(LeaseRow::state));
    }

    boolean holdsLease() {
        return lease != null;
    }

    void markAtCommit(String identity) {
        this.identity = identity;
    }

    /** It holds the lease, so it goes last. */
    void dropStateAtCommit() {
        dropsState = true;
    }

    @Override
    public void pin(Map<String, String> wanted) {
        settings.pin(wanted);
    }

    @Override
    public Others others() {
        return Others.NONE;
    }

    @Override
    public String guard(String sql) {
        String ranged = lake.dialect().withRanges(sql);
        return lease == null ? ranged : lease.guard(ranged);
    }

    @Override
    public long write(Session session, Step step) {
        Operation operation = step.operation();
        if (operation instanceof Operation.CreateTable create && create.isWork()) {
            workTables.add(create.table());
        } else if (operation instanceof Operation.DropTable drop) {
            workTables.add(lake.dialect().workTable(drop.table()));
        } else if (operation instanceof Operation.Insert insert && workTables.contains(insert.table())) {
            reader.forget();
        }
        return write(session, step.sql());
    }

    long write(Session session, String sql) {
        String guarded = guard(sql);
        try {
            return lake.format().write(session, guarded);
        } catch (DatabaseFailure failure) {
            writeFailed = true;
            throw failure;
        }
    }

    @Override
    public void attempt(Step step) {
        attempt(guard(step.sql()));
    }

    private void attempt(String sql) {
        try {
            lake.unstoppable().write(sql);
        } catch (DatabaseFailure failure) {
            LOG.debug("left for a later run: {}", sql, failure);
        }
    }

    @Override
    public void commit() {
        reader.answer(false);
        settings.restore();
        Lease held = lease;
        if (held == null) {
            return;
        }
        if (dropsState) {
            new Recovery(lake, settings, helpers).clearAway(held, true);
            lease = null;
            return;
        }
        if (Lease.isTurnToCompact(held.turn())) {
            lake.format().compacting(helpers.state()).forEach(sql -> attempt(held.guard(sql)));
        }
        held.release(
                saved == null
                        ? ""
                        : ", format = %d, definition = %s, facts = %s, location = %s"
                                .formatted(
                                        saved.format(),
                                        lake.literal(saved.definition()),
                                        lake.literal(saved.facts()),
                                        lake.literal(identity)));
        lease = null;
        workTables.forEach(table -> attempt(lake.dropping(table)));
    }

    @Override
    public void rollback(boolean wrote) {
        reader.answer(false);
        try (Lease held = lease) {
            if (held != null) {
                new Recovery(lake, settings, helpers).undoOwn(held, requireNonNull(journal), writeFailed, seen == null);
            }
        } finally {
            lease = null;
            settings.restore();
        }
    }
}

package org.incrementaljdbc.engine.trino;

import static java.util.Objects.requireNonNull;
import static org.incrementaljdbc.engine.trino.Family.ANY_RUN;
import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All or nothing, on an engine that commits each statement. Taking the lease notes each table's snapshot, and one UPDATE
 * saves the state and lets go. A run that ends without that is undone: by itself, or else by the next.
 */
final class TrinoTransaction implements Transaction, StateKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(TrinoTransaction.class);

    /** Each UPDATE of the state leaves two files that every read must open. */
    private static final int TURNS_BETWEEN_COMPACTIONS = 8;

    private final Session session;
    private final String run;
    private final Family family;
    private final Helpers helpers;
    private final @Nullable LeaseRow seen;
    private final TrinoSettings settings;
    private @Nullable Lease lease;
    private @Nullable Journal journal;
    private @Nullable Text saved;
    private @Nullable Ranges ranges;
    private String location;
    private boolean dropsState;

    /** The family and the row are as they were seen just before. */
    TrinoTransaction(Session session, String run, Family family, @Nullable LeaseRow seen) {
        this.session = session;
        this.run = run;
        this.family = family;
        this.seen = seen;
        helpers = family.helpers();
        location = seen == null ? "" : seen.location();
        settings = new TrinoSettings(session);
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
    public void actAs(Name role) {
        throw Problem.NO_ROLES.with();
    }

    @Override
    public void actAsCaller() {}

    @Override
    public void lock(TableName state) {
        if (seen == null) {
            throw Problem.STATE_LOST.with(state);
        }
        if (seen.holder() != null) {
            recover(seen, seen.holder());
            throw Lease.tryAgain();
        }
        // Listed after the row was read, so no run can have changed them if the row is still the same.
        Family current = Family.of(session, helpers);
        journal = Journal.of(session, current);
        // Leftovers go first, or an undo could put back what an earlier run had set aside. A run that took the lease
        // meanwhile may own some of them, so the row is checked once more.
        List<TableName> leftovers = current.workTables(ANY_RUN);
        if (!leftovers.isEmpty()) {
            if (LeaseRow.read(session, state)
                    .filter(row -> row.turn() == seen.turn())
                    .isEmpty()) {
                throw Lease.tryAgain();
            }
            drop(leftovers);
        }
        lease = Lease.take(session, state, run, seen, journal);
        ranges = current.isLarge(session) ? new Ranges(session) : null;
    }

    /** Waits for the holder, and undoes its work if it never finishes. */
    private void recover(LeaseRow row, String holder) {
        Lease.awaitExpiry(session, helpers.state(), row, holder);
        List<Supplier<String>> statements =
                new Undo(session, Family.of(session, helpers), row.journal()).statements(row.expires());
        finishUndo(Lease.take(session, helpers.state(), run, row, row.journal()), statements, row.isNew());
    }

    private void finishUndo(Lease held, List<Supplier<String>> statements, boolean isNew) {
        statements.forEach(statement -> session.unstoppable().execute(held.guard(statement.get())));
        drop(Family.of(session.unstoppable(), helpers).workTables(ANY_RUN), held);
        if (isNew) {
            drop(List.of(helpers.state()), held);
        } else {
            held.release("");
        }
    }

    @Override
    public Optional<StateKeeper> stateKeeper() {
        return Optional.of(this);
    }

    @Override
    public void reserve(TableName state, String row) {
        dropsState = false;
        if (lease != null) {
            return; // the state of a table that was dropped with plain SQL serves again
        }
        String catalog = RULES.literal(state.parts().get(0).text());
        if (!session.strings("SELECT connector_name FROM system.metadata.catalogs WHERE catalog_name = " + catalog)
                .contains("iceberg")) {
            throw Problem.UNSUPPORTED_ENGINE.with("the catalog " + catalog, "Iceberg catalogs");
        }
        journal = Journal.of(session, family);
        try {
            lease = Lease.create(session, state, run, row, journal);
        } catch (DatabaseFailure failure) {
            throw Family.of(session, helpers).has(state) ? Lease.tryAgain() : failure;
        }
    }

    @Override
    public void save(Text state) {
        saved = state;
    }

    @Override
    public Optional<Text> saved() {
        return Optional.ofNullable(saved);
    }

    /** Empty for small tables, where asking would cost more than it saves. */
    Optional<Ranges> ranges() {
        return Optional.ofNullable(ranges);
    }

    boolean holdsLease() {
        return lease != null;
    }

    void markAtCommit(String location) {
        this.location = location;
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
        return lease == null ? sql : lease.guard(sql);
    }

    @Override
    public void attempt(String sql) {
        try {
            session.unstoppable().execute(sql);
        } catch (DatabaseFailure failure) {
            LOG.debug("left for a later run: {}", sql, failure);
        }
    }

    @Override
    public void commit() {
        settings.restore();
        Lease held = lease;
        if (held == null) {
            return;
        }
        if (dropsState) {
            drop(Family.of(session, helpers).workTables(ANY_RUN), held);
            drop(List.of(helpers.state()), held);
            return;
        }
        if (held.turn() % TURNS_BETWEEN_COMPACTIONS == 0) {
            attempt(held.guard("ALTER TABLE " + RULES.quote(helpers.state()) + " EXECUTE optimize"));
            attempt(held.guard("ALTER TABLE " + RULES.quote(helpers.state()) + " EXECUTE expire_snapshots"));
        }
        List<TableName> workTables = Family.of(session, helpers).workTables(run);
        if (saved == null) {
            held.release("");
        } else {
            held.release(", definition = ?, facts = ?, location = ?", saved.definition(), saved.facts(), location);
        }
        lease = null;
        workTables.forEach(table -> attempt("DROP TABLE IF EXISTS " + RULES.quote(table)));
    }

    @Override
    public void rollback(boolean wrote) {
        try {
            if (lease != null) {
                lease.awaitOwnStatements();
                lease.renew();
                Session patient = session.unstoppable();
                Undo undo = new Undo(patient, Family.of(patient, helpers), requireNonNull(journal));
                finishUndo(lease, undo.statements(lease.expires()), seen == null);
            }
        } finally {
            lease = null;
            settings.restore();
        }
    }

    private void drop(List<TableName> tables) {
        tables.forEach(table -> session.execute("DROP TABLE IF EXISTS " + RULES.quote(table)));
    }

    private void drop(List<TableName> tables, Lease held) {
        tables.forEach(
                table -> session.unstoppable().execute(held.guard("DROP TABLE IF EXISTS " + RULES.quote(table))));
    }
}

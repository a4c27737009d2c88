package org.incrementaljdbc.engine.lakehouse;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;

/** Ends a run that did not commit: its writes are stopped and undone, and its lease is let go. */
record Recovery(LakehouseContext lake, Settings settings, Helpers helpers) {
    /** Waits for another run, and undoes its work if it never finishes. */
    void takeOver(LeaseRow row, String holder) {
        Lease.awaitExpiry(lake, helpers.state(), row, holder);
        // Worked out before the lease is taken, so that a refusal leaves the row as it is.
        List<Supplier<Optional<String>>> statements = undo(lake, row.journal(), row.expires());
        try (Lease held = Lease.take(lake, helpers.state(), row, row.journal())) {
            if (abortWrites(held)) {
                statements = undo(lake.unstoppable(), row.journal(), row.expires());
            }
            finish(held, row.journal(), statements, row.isNew());
        }
    }

    /** A write that failed here, as a cancelled one does, may go on at the server. */
    void undoOwn(Lease held, Journal journal, boolean writeFailed, boolean isNew) {
        if (writeFailed) {
            held.awaitOwnStatements();
        }
        held.renew();
        if (writeFailed) {
            abortWrites(held);
        }
        finish(held, journal, undo(lake.unstoppable(), journal, held.expires()), isNew);
    }

    /** Drops every work table, and then lets go: by dropping the state too, or else by releasing the lease. */
    void clearAway(Lease held, boolean dropsState) {
        lake.unstoppable().family(helpers).workTables().forEach(table -> write(held, lake.dropping(table)));
        if (dropsState) {
            held.close();
            write(held, lake.dropping(helpers.state()));
        } else {
            held.release("");
        }
    }

    private List<Supplier<Optional<String>>> undo(LakehouseContext through, Journal journal, long expires) {
        return new Undo(through, through.family(helpers), journal).statements(expires);
    }

    private boolean abortWrites(Lease held) {
        if (lake.versions().listsStatements()) {
            return false;
        }
        LakehouseContext patient = lake.unstoppable();
        for (String sql : lake.versions().abortingWrites(patient.session(), patient.family(helpers))) {
            write(held, sql);
        }
        return true;
    }

    private void finish(Lease held, Journal journal, List<Supplier<Optional<String>>> statements, boolean isNew) {
        settings.pin(lake.versions().settingsFor(journal));
        try {
            statements.forEach(statement -> statement.get().ifPresent(sql -> write(held, sql)));
        } catch (DatabaseFailure failure) {
            throw lake.versions().isExpired(failure)
                    ? lake.unstoppable().family(helpers).cannotUndo("the version from before it has expired")
                    : failure;
        }
        clearAway(held, isNew);
    }

    private void write(Lease held, String sql) {
        lake.unstoppable().write(held.guard(sql));
    }
}

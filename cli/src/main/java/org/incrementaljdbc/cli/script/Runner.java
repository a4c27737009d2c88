package org.incrementaljdbc.cli.script;

import java.util.List;
import java.util.regex.Pattern;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.output.Sheet;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Runs scripts a statement at a time, and stops at the first failure. */
public final class Runner {
    private static final Pattern DBT_TAG = Pattern.compile("\\{\\{-?\\s*(config|ref|source)\\s*\\(|\\{%");

    private final Database database;
    private final Screen screen;

    /** Reports of one shape that follow each other are shown as one table. */
    private Sheet pending = Sheet.EMPTY;

    private boolean hasShownRows;
    private @Nullable String transactionBegunAt;

    public Runner(Database database, Screen screen) {
        this.database = database;
        this.screen = screen;
    }

    /** Returns how many statements ran. */
    public int run(List<SqlFile> files) throws Failure {
        int count = 0;
        try {
            for (SqlFile file : files) {
                for (Piece piece : Splitter.split(file.text(), database.rules())) {
                    run(file, piece);
                    count++;
                }
            }
        } finally {
            showPending();
        }
        if (transactionBegunAt != null) {
            throw new Failure(
                    Exit.FAILED, transactionBegunAt + ": this transaction has no COMMIT, so it is rolled back");
        }
        return count;
    }

    private void run(SqlFile file, Piece piece) throws Failure {

        String place = file.name() + ":" + piece.line();
        try {
            if (piece.ours()) {
                add(database.report(place, piece.inPlace()));
            } else {
                database.execute(place, piece.text()).ifPresent(this::show);
            }
        } catch (Failure e) {
            throw new Failure(e.exit(), file.name() + ":" + lineOf(e, piece) + ": " + e.getMessage() + hint(piece), e);
        }
        if (piece.opensTransaction() || piece.endsTransaction()) {
            transactionBegunAt = piece.opensTransaction() ? place : null;
        }
    }

    private static String hint(Piece piece) {
        return !piece.ours() && DBT_TAG.matcher(piece.text()).find()
                ? "\nThis is a dbt model. Apply its project with incremental dbt, or put CREATE INCREMENTAL TABLE name AS before it."
                : "";
    }

    /** PostgreSQL tells where in a statement the fault is. For ours, that would be a place in generated SQL. */
    private static int lineOf(Failure failure, Piece piece) {
        ServerErrorMessage fault =
                failure.getCause() instanceof PSQLException cause ? cause.getServerErrorMessage() : null;
        return piece.ours() || fault == null || fault.getPosition() == 0
                ? piece.line()
                : piece.lineOf(fault.getPosition());
    }

    private void add(Sheet report) {
        if (!report.columns().equals(pending.columns())) {
            showPending();
        }
        pending = pending.plus(report);
    }

    private void show(Sheet rows) {
        showPending();
        pending = rows;
        showPending();
    }

    private void showPending() {
        if (!pending.columns().isEmpty()) {
            if (hasShownRows) {
                screen.line("");
            }
            screen.show(pending);
            hasShownRows = true;
            pending = Sheet.EMPTY;
        }
    }
}

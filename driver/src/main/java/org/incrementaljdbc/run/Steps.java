package org.incrementaljdbc.run;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Plan;
import org.incrementaljdbc.session.Session;

/** Runs a plan's steps and adds up their counts, or only lists them. */
public final class Steps implements Plan.Sink {
    private static final int LONGEST_VALUE = 200;

    private final Session session;
    private final Transaction transaction;
    private final boolean runs;
    private final List<Step> listed = new ArrayList<>();
    private Counts counts = Counts.NONE;

    private boolean wrote;

    public Steps(Session session, Transaction transaction, boolean runs) {
        this.session = session;
        this.transaction = transaction;
        this.runs = runs;
    }

    @Override
    public boolean accept(Step step) {
        if (!runs) {
            listed.add(step);
            return true;
        }
        switch (step.effect()) {
            case FINDS_CHANGES -> {
                return !session.strings(query(step)).isEmpty();
            }
            case FINDS_REPEATED_KEY -> refuseAny(step, Problem.REPEATED_KEY);
            case FINDS_LOSSY_VALUE -> refuseAny(step, Problem.LOSSY_VALUE);
            case COUNTS -> {
                Counts found = session.first(
                                query(step), row -> new Counts(row.getLong(1), row.getLong(2), row.getLong(3)))
                        .orElseThrow();
                add(found);
                return found.total() > 0;
            }
            case FILLS -> {
                return write(step) > 0;
            }
            case UNHURRIED -> {
                wrote = true;
                transaction.writeSoon(session, step);
            }
            case INSERTS -> add(new Counts(write(step), 0, 0));
            case UPDATES -> add(new Counts(0, write(step), 0));
            case DELETES -> add(new Counts(0, 0, write(step)));
            case OPTIONAL -> transaction.attempt(step);
            case NONE -> write(step);
        }
        return true;
    }

    @Override
    public OptionalLong number(Step step) {
        if (!runs) {
            listed.add(step);
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                step.effect() == Step.Effect.FILLS
                        ? write(step)
                        : session.first(query(step), row -> row.getLong(1)).orElseThrow());
    }

    @Override
    public long growth() {
        return counts.growth();
    }

    public void act(String what, Runnable action) {
        if (runs) {
            wrote = true;
            action.run();
        } else {
            listed.add(Step.of(what, ""));
        }
    }

    private long write(Step step) {
        wrote = true;
        return transaction.write(session, step);
    }

    private String query(Step step) {
        return transaction.guard(step.sql());
    }

    private void refuseAny(Step step, Problem problem) {
        session.first(query(step), row -> describe(row, 1)).ifPresent(value -> {
            throw problem.with(value);
        });
    }

    /** A row from some column on, as {@code (a, b) = (1, 2)}. */
    public static String describe(ResultSet row, int firstColumn) throws SQLException {
        StringJoiner names = new StringJoiner(", ", "(", ")");
        StringJoiner values = new StringJoiner(", ", "(", ")");
        for (int i = firstColumn; i <= row.getMetaData().getColumnCount(); i++) {
            String value = requireNonNullElse(row.getString(i), "NULL");
            names.add(row.getMetaData().getColumnLabel(i));
            values.add(value.length() > LONGEST_VALUE ? value.substring(0, LONGEST_VALUE) + "…" : value);
        }
        return names + " = " + values;
    }

    public void add(Counts more) {
        counts = counts.plus(more);
    }

    public Counts counts() {
        return counts;
    }

    boolean wrote() {
        return wrote;
    }

    public List<Step> listed() {
        return List.copyOf(listed);
    }
}

package org.incrementaljdbc.run;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;

/** Runs steps and adds up their counts, or only lists them. */
public final class Steps {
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

    /** For a step that finds or counts rows, returns whether there may be any. */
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

    /** The number that a query gives, or the rows that a step fills in, unless steps are only listed. */
    OptionalLong number(Step step) {
        if (!runs) {
            listed.add(step);
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                step.effect() == Step.Effect.FILLS
                        ? write(step)
                        : session.first(query(step), row -> row.getLong(1)).orElseThrow());
    }

    /** The numbers in a query's one row, unless steps are only listed. */
    Optional<List<OptionalLong>> numbers(Step step) {
        if (!runs) {
            listed.add(step);
            return Optional.empty();
        }
        return session.first(query(step), row -> {
            List<OptionalLong> numbers = new ArrayList<>();
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                long number = row.getLong(i);
                numbers.add(row.wasNull() ? OptionalLong.empty() : OptionalLong.of(number));
            }
            return numbers;
        });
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

package org.incrementaljdbc.run;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Check;

/** Runs steps and adds up their counts, or only lists them. */
public final class Steps {
    private static final int LONGEST_VALUE = 200;

    private final Session session;
    private final Transaction transaction;
    private final boolean runs;
    private final List<Step> listed = new ArrayList<>();
    private Counts counts = Counts.NONE;

    private boolean wrote;
    private boolean batches;

    /** How many steps in the batch have yet to tell their counts. */
    private int awaited;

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
            case FINDS_UNTIMED_VERSION -> refuseAny(step, Problem.NO_VERSION_TIME);
            case COUNTS -> {
                Counts found = session.first(
                                query(step), row -> new Counts(row.getLong(1), row.getLong(2), row.getLong(3)))
                        .orElseThrow();
                add(found);
                return found.total() > 0;
            }
            case FILLS, NONE -> write(step, rows -> {});
            case UNHURRIED -> {
                wrote = true;
                transaction.writeSoon(session, step);
            }
            case INSERTS -> write(step, rows -> add(new Counts(rows, 0, 0)));
            case UPDATES -> write(step, rows -> add(new Counts(0, rows, 0)));
            case REPLACES -> write(step, rows -> add(new Counts(-rows, rows, 0)));
            case DELETES -> write(step, rows -> add(new Counts(0, 0, rows)));
            case OPTIONAL -> transaction.attempt(step);
        }
        return true;
    }

    /** Runs some work with its writes sent together, as late as what it asks allows. An error may then come from any later step. */
    public <T> T batching(Supplier<T> work) {
        batches = runs && transaction.batches();
        try {
            T result = work.get();
            await();
            return result;
        } finally {
            batches = false;
            awaited = 0;
        }
    }

    /** Runs the query of an instruction that looks for violations. */
    void findViolations(Check check, Step step) {
        if (!runs) {
            listed.add(step);
            return;
        }
        session.first(query(step), row -> Map.entry(describe(row, 2), row.getLong(1)))
                .ifPresent(found -> {
                    if (!check.warns()) {
                        throw Problem.CHECK_VIOLATED.with(found.getKey(), check.name(), check.condition());
                    }
                    add(new Counts(0, 0, 0, Map.of(check.name().text(), found.getValue())));
                });
    }

    /** Sends the batch so far. */
    void await() {
        if (awaited > 0) {
            session.flush();
        }
    }

    /** Runs a step that puts rows in a table. Unless steps are only listed, their number comes by the next {@link #await}. */
    void fill(Step step, LongConsumer rows) {
        if (runs) {
            write(step, rows);
        } else {
            listed.add(step);
        }
    }

    /** The number that a query gives, unless steps are only listed. */
    OptionalLong number(Step step) {
        return numbers(step).map(row -> row.get(0)).orElse(OptionalLong.empty());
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

    private void write(Step step, LongConsumer count) {
        wrote = true;
        if (!batches) {
            count.accept(transaction.write(session, step));
            return;
        }
        awaited++;
        session.batch(() -> transaction.write(session, step), rows -> {
            awaited--;
            count.accept(rows);
        });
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

    /** In a batch, those of the steps that have been sent. */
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

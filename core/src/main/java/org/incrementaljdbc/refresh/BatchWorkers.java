package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.run.Transactions;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.SidePool;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The side connections of {@code concurrent_batches}. Where none can be had, batches run one by one without. */
final class BatchWorkers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BatchWorkers.class);

    private final List<Transactions> members;
    private final @Nullable SidePool pool;

    private BatchWorkers(List<Transactions> members, @Nullable SidePool pool) {
        this.members = members;
        this.pool = pool;
    }

    static BatchWorkers open(Transactions main, TablePlan plan, int batches) {
        int wanted = Math.min(plan.definition().options().concurrentBatches(), batches);
        Optional<String> database = wanted > 1 ? main.engine().sharedDatabase() : Optional.empty();
        if (database.isEmpty() || !seesRepeatedKeys(main, plan.policy())) {
            return new BatchWorkers(List.of(), null);
        }
        SidePool pool = main.session().sides(wanted);
        List<Transactions> members = new ArrayList<>();
        try {
            while (members.size() < wanted) {
                Session session = pool.take();
                Engine engine = Engines.open(
                        session.ask(connection -> connection.getMetaData().getDatabaseProductName()), session);
                if (!engine.sharedDatabase().equals(database)) {
                    break;
                }
                Transactions member = new Transactions(session, engine, main.table(), true, true);
                // It fails here, and not in a batch, if this login may not act as the owner.
                Tables.Existing unused = member.run(Run::seen);
                members.add(member);
            }
        } catch (DatabaseFailure | Refusal e) {
            LOG.debug("going on with {} of {} side connections", members.size(), wanted, e);
        }
        if (members.size() < 2) {
            pool.close();
            return new BatchWorkers(List.of(), null);
        }
        return new BatchWorkers(members, pool);
    }

    /** Batches that run together do not see each other's rows, so only an index can tell that they share a key. */
    private static boolean seesRepeatedKeys(Transactions main, Policy policy) {
        return policy.key() == null
                || policy.keyIsProven()
                || main.engine()
                        .tables()
                        .enforcesKey(new Helpers(
                                main.table(), main.engine().dialect().rules()));
    }

    /** How many batches run at a time. */
    int size() {
        return Math.max(1, members.size());
    }

    /** Gives each member one item and waits for all. Each supplier returns or throws what its work did. */
    <I, T> List<Supplier<T>> each(List<I> items, BiFunction<Transactions, I, T> work) {
        return requireNonNull(pool)
                .together(IntStream.range(0, items.size())
                        .<Supplier<T>>mapToObj(i -> () -> work.apply(members.get(i), items.get(i)))
                        .toList());
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.close();
        }
    }
}

package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.engine.CachingCatalog;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.table.Layout;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Option;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Remembers recent plans, so that a refresh asks the catalog one question: has anything that I asked about changed? The answer
 * is taken before the plan is made, since one taken afterwards could vouch for a plan that was already stale.
 */
final class PlanCache {
    private static final int MOST_TABLES = 200;
    private static final int LONGEST_DEFINITION = 20_000;
    private static final Map<Key, Entry> RECENT = new LinkedHashMap<>(16, 0.75f, true);

    private record Key(
            TableName table,
            String definition,
            Map<Option, String> defaults,
            Map<String, String> settings,
            TableName helperSchema,
            List<Layout.Table> lasting) {}

    /** The version is empty if the catalog was not asked these very questions beforehand. */
    private record Entry(
            CachingCatalog.Asked asked,
            Optional<String> version,
            String select,
            List<Source> sources,
            @Nullable PreparedPlan prepared) {}

    private PlanCache() {}

    static PreparedPlan of(Run run, State state) {
        Key key = key(run, state);
        Optional<Entry> known = recall(key);
        CachingCatalog catalog = new CachingCatalog(run.engine().catalog());
        known.ifPresent(entry -> run.logs().expect(entry.sources()));
        Optional<String> version = known.flatMap(entry ->
                catalog.version(entry.asked().relations(), entry.asked().routines(), entry.select()));
        if (version.isPresent() && version.equals(known.get().version())) {
            return requireNonNull(known.get().prepared());
        }
        PreparedPlan prepared = PreparedPlan.of(run, run.planner(catalog).plan(run.definition(state)));
        if (isWorthKeeping(prepared.plan(), state)) {
            CachingCatalog.Asked asked = catalog.asked(run.table());
            String select = prepared.plan().query().text();
            Optional<String> valid =
                    version.filter(any -> asked.equals(known.orElseThrow().asked())
                            && select.equals(known.orElseThrow().select()));
            remember(
                    key,
                    new Entry(asked, valid, select, prepared.plan().sources(), valid.isPresent() ? prepared : null));
        }
        return prepared;
    }

    /** Notes what a new table's plan asked, so that its first refresh can make one that lasts. */
    static void anticipate(Run run, State state, TablePlan plan) {
        if (run.writes() && isWorthKeeping(plan, state)) {
            run.asked()
                    .ifPresent(asked -> remember(
                            key(run, state),
                            new Entry(asked, Optional.empty(), plan.query().text(), plan.sources(), null)));
        }
    }

    /** What a query that we cannot read depends on is not known. */
    private static boolean isWorthKeeping(TablePlan plan, State state) {
        return plan.query().unprovable() == null
                && plan.specification().batch() == null
                && state.definition().length() <= LONGEST_DEFINITION;
    }

    /** The names on which the table's plan depends, if they are known. */
    static Optional<CachingCatalog.Asked> asked(Run run, State state) {
        return recall(key(run, state)).map(Entry::asked);
    }

    private static Key key(Run run, State state) {
        return new Key(
                run.table(),
                state.definition(),
                state.defaults(),
                state.settings(),
                run.helpers().helperSchema(),
                KeptRowGuard.mayKeepRows(run.definition(state)) && state.built() != null
                        ? state.built().layout().helpers()
                        : List.of());
    }

    private static synchronized Optional<Entry> recall(Key key) {
        return Optional.ofNullable(RECENT.get(key));
    }

    private static synchronized void remember(Key key, Entry entry) {
        RECENT.put(key, entry);
        if (RECENT.size() > MOST_TABLES) {
            RECENT.remove(RECENT.keySet().iterator().next());
        }
    }
}

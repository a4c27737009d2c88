package org.incrementaljdbc.imports;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.refresh.Fingerprints;
import org.incrementaljdbc.refresh.Refresh;
import org.incrementaljdbc.refresh.SchemaChange;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Name;
import org.jspecify.annotations.Nullable;

/**
 * How far an imported table has come apart from its source, other than by changes that a LUD shows.
 *
 * @param reason why the rows that are not recent cannot be taken to be as the source has them; null if they can
 * @param needsRebuild whether its rows repeat the source's new key, so that nothing can be merged into them
 */
record ImportDrift(@Nullable String reason, boolean needsRebuild) {

    /** It refuses what the refresh would, which is better done before the rows have travelled. */
    static ImportDrift of(Run run, State state, TablePlan plan) {
        State.Built built = state.built();
        if (built == null) {
            return new ImportDrift("the first build", false);
        }
        boolean sameColumns =
                new SchemaChange(run, plan).due(run.columnsOf(run.table())).isEmpty();
        Fingerprints now = new Fingerprints(run, plan);
        if (!sameColumns || !built.logic().equals(now.logic())) {
            boolean sameKey = built.layout().indexes().equals(now.layout().indexes());
            return new ImportDrift("the source's columns or key have changed", !sameKey && clashesWithKey(run, plan));
        }
        String storage = now.storage();
        boolean intact = storage.isEmpty()
                ? run.countRows() == built.rows()
                : storage.equals(built.storage()) && (built.rows() == 0 || hasRows(run));
        return new ImportDrift(intact ? null : "the imported table was changed with plain SQL", false);
    }

    /** Refuses if the rebuild that this calls for would cost kept or protected rows. */
    private static boolean clashesWithKey(Run run, TablePlan plan) {
        List<Name> key =
                Column.names(plan.columns(requireNonNullElse(plan.policy().key(), List.of())));
        if (key.isEmpty()
                || !Column.names(run.columnsOf(run.table())).containsAll(key)
                || !finds(run, repeatedKey(run.dialect(), run.dialect().quote(run.table()), key))) {
            return false;
        }
        if (plan.mayKeepRows()) {
            throw Problem.IMPORT_REPEATS_KEY.with(key.stream().map(Name::text).collect(joining(", ")));
        }
        Refresh.requireRebuildAllowed(plan.definition(), "the source's new key");
        return true;
    }

    /** A query for one key that the table holds more than once. */
    static String repeatedKey(Dialect dialect, String table, List<Name> key) {
        return "SELECT %1$s FROM %2$s AS _rows GROUP BY %1$s HAVING count(*) > 1 LIMIT 1"
                .formatted(key.stream().map(dialect::quote).collect(joining(", ")), table);
    }

    private static boolean hasRows(Run run) {
        return finds(run, "SELECT 1 FROM " + run.dialect().quote(run.table()) + " LIMIT 1");
    }

    private static boolean finds(Run run, String query) {
        return run.session().first(query, row -> true).isPresent();
    }
}

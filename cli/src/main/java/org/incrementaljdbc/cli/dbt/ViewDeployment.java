package org.incrementaljdbc.cli.dbt;

import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.dbt.Outcome.Action;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Sheet;

/** Makes or replaces one model's view, unless it is already what the model says. */
record ViewDeployment(Database database, Node model, boolean isPostgres, boolean dryRun) {
    private static final String PROBE = "_incremental_probe";

    /** PostgreSQL replaces a view in place only if it keeps its columns. */
    private static final String OTHER_COLUMNS = "42P16";

    Outcome run(boolean exists) throws Failure {
        if (exists && isPostgres && isUnchanged()) {
            return Outcome.of(Action.UNCHANGED, "");
        } else if (dryRun) {
            database.columns(model.name(), "(\n" + model.sql() + ")");
        } else {
            replace();
        }
        return Outcome.of(exists ? Action.REBUILT : Action.CREATED, "");
    }

    /** The server spells both definitions, since it stores neither as it was written. */
    private boolean isUnchanged() throws Failure {
        database.execute(model.name(), "CREATE TEMPORARY VIEW " + PROBE + " AS " + model.sql());
        Sheet same = database.report(
                model.name(),
                "SELECT 1 WHERE replace(pg_get_viewdef('pg_temp.%1$s'::regclass), '%1$s', '') = pg_get_viewdef(%2$s::regclass)"
                        .formatted(PROBE, database.rules().literal(model.relation())));
        database.execute(model.name(), "DROP VIEW pg_temp." + PROBE);
        return !same.values().isEmpty();
    }

    private void replace() throws Failure {
        String create = "CREATE OR REPLACE VIEW " + model.relation() + " AS " + model.sql();
        try {
            database.execute(model.name(), create);
        } catch (Failure e) {
            if (!e.sqlState().equals(OTHER_COLUMNS)) {
                throw e;
            }
            // As in dbt, the views on it go too, and the project's are made again in their turn.
            database.execute(model.name(), "DROP VIEW " + model.relation() + " CASCADE; " + create);
        }
    }
}

package org.incrementaljdbc.cli.dbt;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.dbt.Outcome.Action;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Sheet;
import org.incrementaljdbc.cli.output.Words;

/** Brings one model's or snapshot's incremental table about, or in a dry run asks the driver what that would do. */
record TableDeployment(Database database, Node node, ColumnTests tests, Deployment.Mode mode) {
    private static final String ORDINARY_TABLE = "42809";
    private static final String KEPT_ROWS_AT_RISK = "55000";
    private static final String REPEATED_KEY = "23505";

    /** The driver's refusals of options that a query or its sources do not allow. */
    private static final Set<String> UNSUITED = Set.of("42000", "42601");

    Outcome run() throws Failure {
        TableDefinition definition = node.isA("snapshot")
                ? TableDefinition.ofSnapshot(
                        node,
                        tests,
                        node.config().is("check_cols", "all")
                                ? database.columns(node.name(), "(\n" + node.sql() + ")")
                                : List.of())
                : TableDefinition.ofModel(node, tests);
        try {
            return createOrAdopt(definition);
        } catch (Failure e) {
            if (isTable() && e.sqlState().equals(REPEATED_KEY) && e.getMessage().contains("= (NULL)")) {
                // dbt's unique test lets NULL repeat, and a key does not.
                return createOrAdopt(definition.withoutKey());
            } else if (!isIncremental() || !e.isRefusal() || !UNSUITED.contains(e.sqlState())) {
                throw e;
            }
            Optional<TableDefinition> batch = definition.asBatch();
            return batch.isPresent() ? createOrAdopt(batch.get()) : Outcome.of(Action.LEFT_TO_DBT, e.getMessage());
        }
    }

    private Outcome createOrAdopt(TableDefinition definition) throws Failure {
        try {
            return send(definition.create());
        } catch (Failure e) {
            if (e.sqlState().equals(ORDINARY_TABLE) && e.isRefusal()) {
                return adopt(definition);
            } else if (!isIncremental()
                    || !e.sqlState().equals(KEPT_ROWS_AT_RISK)
                    || !e.getMessage().contains("kept rows")) {
                throw e;
            } else if (mode.dryRun()) {
                return Outcome.of(Action.REFRESHED, "its new query would apply to new and changed rows, as in dbt");
            }
            database.execute(node.name(), definition.alter());
            return send(definition.create());
        }
    }

    private Outcome adopt(TableDefinition definition) throws Failure {
        long changed = isIncremental() && !mode.overwrites() ? new Takeover(database, node).changedRows() : 0;
        if (changed > 0) {
            return Outcome.of(
                    Action.LEFT_TO_DBT,
                    "without its incremental block, its query would change " + Words.count(changed, "row")
                            + " that dbt has loaded. If dbt is only behind, run it first. To let them change, use --overwrite");
        }
        TableDefinition adopting = definition.with("adopt", "true");
        Outcome outcome =
                send((isTable() ? adopting.with("on_schema_change", "'sync_all_columns'") : adopting).create());
        if (!mode.dryRun()) {
            // The next run then finds the very definition that it states.
            send(definition.create());
        }
        return new Outcome(Action.ADOPTED, outcome.rows(), "");
    }

    private Outcome send(String create) throws Failure {
        if (mode.dryRun()) {
            return database.report(node.name(), "EXPLAIN " + create).rows().stream()
                    .filter(row -> row.text("step").equals("mode"))
                    .map(row -> outcome(0, row.text("detail").replaceFirst("^\\w+(: )?", "")))
                    .findFirst()
                    .orElseThrow();
        }
        Sheet.Row report = database.report(node.name(), create).rows().get(0);
        return outcome(
                Stream.of("rows_inserted", "rows_updated", "rows_deleted")
                        .mapToLong(count -> report.number(count).orElse(0))
                        .sum(),
                report.text("reason"));
    }

    private static Outcome outcome(long rows, String reason) {
        Action action = reason.startsWith("the first build")
                ? Action.CREATED
                : reason.startsWith("its logic changed") ? Action.REBUILT : Action.REFRESHED;
        return new Outcome(action, rows, reason);
    }

    private boolean isTable() {
        return node.materialization().equals("table");
    }

    private boolean isIncremental() {
        return node.materialization().equals("incremental");
    }
}

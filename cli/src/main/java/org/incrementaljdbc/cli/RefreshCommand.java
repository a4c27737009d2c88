package org.incrementaljdbc.cli;

import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.database.Selection;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Refreshes the named tables, or all, in dependency order.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RefreshCommand extends DatabaseCommand {
    @Mixin
    private TableOptions tables;

    @Option(names = "--upstream", order = 1, description = "First refresh the tables that each one reads.")
    private boolean upstream;

    @Option(names = "--downstream", order = 2, description = "Then refresh the tables that read each one.")
    private boolean downstream;

    @Option(names = "--skip-locked", order = 3, description = "Pass over a table that is being refreshed.")
    private boolean skipLocked;

    @Option(names = "--full", order = 4, description = "Recompute everything, and drop kept rows.")
    private boolean full;

    @Option(names = "--from", paramLabel = "START", order = 5, description = "Backfill a microbatch table from here...")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "END", order = 6, description = "...up to, but not including, here.")
    private @Nullable String to;

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        Selection selection = tables.selection();
        requireSense(selection);
        try (Database database = connector.openExisting()) {
            String clauses = clauses(database);
            if (selection.names().isEmpty()) {
                refreshAll(database, selection.inSchema(database) + clauses, screen);
                return Exit.DONE;
            }
            EachTable each = EachTable.run(
                    selection.tables(database),
                    screen,
                    table -> database.report("REFRESH INCREMENTAL TABLE", table, clauses));
            return each.exit();
        }
    }

    private static void refreshAll(Database database, String clauses, Screen screen) throws Failure {
        try {
            screen.showTables(database.report("all tables", "REFRESH ALL INCREMENTAL TABLES" + clauses));
        } catch (Failure e) {
            e.partialReport().ifPresent(screen::show);
            throw e;
        }
    }

    private String clauses(Database database) {
        String period = from == null || to == null
                ? ""
                : " FROM " + database.rules().literal(from) + " TO "
                        + database.rules().literal(to);
        return (upstream ? " WITH UPSTREAM" : "")
                + (downstream ? " WITH DOWNSTREAM" : "")
                + (skipLocked ? " SKIP LOCKED" : "")
                + (full ? " FULL" : period);
    }

    private void requireSense(Selection selection) throws Failure {
        refuseIf(upstream && downstream, "give --upstream or --downstream, not both");
        refuseIf((from == null) != (to == null), "give --from and --to together");
        refuseIf(full && from != null, "give --full or --from and --to, not both");
        refuseIf(
                selection.names().isEmpty() && (upstream || downstream || from != null),
                "name a table to use --upstream, --downstream or --from");
    }

    private static void refuseIf(boolean condition, String message) throws Failure {
        if (condition) {
            throw new Failure(Exit.MISUSED, message);
        }
    }
}

package org.incrementaljdbc.cli;

import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Shows each table's latest runs, the newest first.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class HistoryCommand extends DatabaseCommand {
    @Mixin
    private TableOptions tables;

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        try (Database database = connector.openExisting()) {
            return EachTable.run(
                            tables.selection().tables(database),
                            screen,
                            table -> database.report("SHOW INCREMENTAL HISTORY FOR", table, ""))
                    .exit();
        }
    }
}

package org.incrementaljdbc.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.database.Table;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Drops the named tables, with their state and helpers.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DropCommand extends DatabaseCommand {
    @Mixin
    private TableOptions tables;

    @Option(names = "--keep-data", order = 1, description = "Leave each as an ordinary table.")
    private boolean keepData;

    @Option(names = "--cascade", order = 2, description = "Also drop the tables that read them.")
    private boolean cascade;

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        if (tables.selection().names().isEmpty()) {
            throw new Failure(Exit.MISUSED, "name the tables to drop");
        } else if (keepData && cascade) {
            throw new Failure(Exit.MISUSED, "give --keep-data or --cascade, not both");
        }
        try (Database database = connector.openExisting()) {
            List<Table> readersFirst = new ArrayList<>(tables.selection().tables(database));
            Collections.reverse(readersFirst);
            return EachTable.run(
                            readersFirst,
                            screen,
                            table -> database.report(
                                    "DROP INCREMENTAL TABLE",
                                    table,
                                    keepData ? " KEEP DATA" : cascade ? " CASCADE" : ""))
                    .exit();
        }
    }
}

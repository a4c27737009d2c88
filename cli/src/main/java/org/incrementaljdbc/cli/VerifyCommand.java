package org.incrementaljdbc.cli;

import static java.util.stream.Collectors.joining;

import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.output.Sheet;
import org.incrementaljdbc.cli.output.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Compares tables with their SELECTs, and exits with 4 if one differs. Writes nothing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class VerifyCommand extends DatabaseCommand {
    @Mixin
    private TableOptions tables;

    @Option(
            names = "--allow-extra",
            order = 1,
            description = "Let extra rows pass, for tables that keep what their source deleted.")
    private boolean allowExtra;

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        EachTable each;
        try (Database database = connector.openExisting()) {
            each = EachTable.run(
                    tables.selection().tables(database),
                    screen,
                    table -> database.report("VERIFY INCREMENTAL TABLE", table, ""));
        }
        String differing = each.results().rows().stream()
                .filter(row -> has(row, "missing_rows") || (has(row, "extra_rows") && !allowExtra))
                .map(row -> Words.printable(row.text("table_name")))
                .collect(joining(", "));
        if (!differing.isEmpty()) {
            throw new Failure(
                    each.exit() == Exit.DONE ? Exit.UNHEALTHY : each.exit(), "not equal to the SELECT: " + differing);
        }
        return each.exit();
    }

    private static boolean has(Sheet.Row row, String count) {
        return row.number(count).orElse(0) > 0;
    }
}

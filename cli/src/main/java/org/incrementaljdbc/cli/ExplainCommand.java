package org.incrementaljdbc.cli;

import java.util.List;
import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.database.Table;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.output.Sheet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Shows how each table would be refreshed, with the SQL. Writes nothing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExplainCommand extends DatabaseCommand {
    @Mixin
    private TableOptions tables;

    @Option(names = "--full", order = 1, description = "Explain a full refresh.")
    private boolean full;

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        try (Database database = connector.openExisting()) {
            EachTable each = EachTable.run(tables.selection().tables(database), screen, table -> {
                Sheet steps = database.report("EXPLAIN REFRESH INCREMENTAL TABLE", table, full ? " FULL" : "");
                return screen.wantsJson() ? withNameInEachRow(table, steps) : underName(table, steps);
            });
            return each.exit();
        }
    }

    private static Sheet withNameInEachRow(Table table, Sheet steps) {
        return new Sheet(
                List.of("table_name", "step", "detail"),
                steps.rows().stream()
                        .map(row -> List.<@Nullable Object>of(table.name(), row.text("step"), row.text("detail")))
                        .toList());
    }

    /** A column for the name would take the width that the SQL needs. */
    private static Sheet underName(Table table, Sheet steps) {
        return new Sheet(steps.columns(), List.of(List.of("table", table.name()))).plus(steps);
    }
}

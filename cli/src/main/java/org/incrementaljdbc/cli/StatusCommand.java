package org.incrementaljdbc.cli;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.database.Table;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.output.Sheet;
import org.incrementaljdbc.cli.output.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Shows each table's freshness and last error.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StatusCommand extends DatabaseCommand {
    @Mixin
    private TableOptions options;

    @Option(
            names = "--check",
            order = 1,
            description = "Exit with 4 if a table is failed, overdue or unknown, or there is none.")
    private boolean check;

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        List<Table> tables;
        try (Database database = connector.openExisting()) {
            tables = options.selection().tables(database);
        }
        screen.showTables(Sheet.of(tables.stream()
                .map(table -> screen.wantsJson() ? forPrograms(table) : forPeople(table))
                .toList()));
        String amiss = tables.stream()
                .filter(table -> table.health().needsAttention())
                .map(table ->
                        Words.printable(table.name()) + " is " + table.health().word())
                .collect(joining(", "));
        // A monitor that looks at the wrong database must not find all well.
        if (check && (tables.isEmpty() || !amiss.isEmpty())) {
            throw new Failure(Exit.UNHEALTHY, tables.isEmpty() ? "there is no table to check" : amiss);
        }
        return Exit.DONE;
    }

    private static Map<String, @Nullable Object> forPrograms(Table table) {
        Map<String, @Nullable Object> row = start(table);
        table.row().columns().forEach(column -> row.put(column, table.row().value(column)));
        row.put("upstream", table.upstream());
        row.put("sources", table.sources());
        return row;
    }

    private static Map<String, @Nullable Object> forPeople(Table table) {
        Map<String, @Nullable Object> row = start(table);
        row.put("lag", Words.of(table.lagSeconds(), Words::seconds));
        row.put("target_lag", Words.of(table.targetLagSeconds(), Words::seconds));
        row.put("strategy", table.row().text("strategy"));
        row.put("mode", table.row().text("mode"));
        row.put("watermark", table.row().text("watermark"));
        row.put("helpers", Words.of(table.row().number("helper_bytes"), Words::bytes));
        row.put("last_error", table.lastError());
        return row;
    }

    private static Map<String, @Nullable Object> start(Table table) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        row.put("table_name", table.name());
        row.put("state", table.health().word());
        return row;
    }
}

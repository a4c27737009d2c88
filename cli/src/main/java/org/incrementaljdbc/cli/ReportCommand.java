package org.incrementaljdbc.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.report.Page;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Writes one HTML page with the dependency graph, freshness, errors and refresh times.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReportCommand extends DatabaseCommand {
    @Mixin
    private TableOptions tables;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            order = 1,
            description = "Where to write it, or - for standard output. Default: ${DEFAULT-VALUE}.")
    private Path output = Path.of("incremental-report.html");

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        if (screen.wantsJson()) {
            throw new Failure(Exit.MISUSED, "a report is HTML; status --json gives its facts");
        }
        String page;
        try (Database database = connector.openExisting()) {
            page = Page.of(database, tables.selection().tables(database), screen)
                    .html();
        }
        if (output.toString().equals("-")) {
            screen.document(page);
            return Exit.DONE;
        }
        try {
            Files.writeString(output, page);
        } catch (IOException e) {
            throw Failure.cannot("write", output, e);
        }
        screen.note("wrote " + output);
        return Exit.DONE;
    }
}

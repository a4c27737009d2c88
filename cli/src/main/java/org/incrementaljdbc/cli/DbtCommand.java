package org.incrementaljdbc.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.dbt.DataTests;
import org.incrementaljdbc.cli.dbt.Deployment;
import org.incrementaljdbc.cli.dbt.Manifest;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Applies a dbt project, from the manifest that dbt compile --full-refresh writes.")
final class DbtCommand extends DatabaseCommand {
    @Parameters(paramLabel = "MANIFEST", arity = "0..1", description = "Default: ${DEFAULT-VALUE}.")
    private Path file = Path.of("target", "manifest.json");

    @Option(
            names = {"-s", "--select"},
            paramLabel = "SELECTOR",
            arity = "1..*",
            order = 1,
            description = "Names or tag:NAME, with + before for what they need, or after for what needs them.")
    private List<String> selectors = new ArrayList<>();

    @Option(names = "--dry-run", order = 2, description = "Show what would be done, and write nothing.")
    private boolean dryRun;

    @Option(names = "--test", order = 3, description = "Only run the tests, and exit with 4 if one fails.")
    private boolean test;

    @Option(
            names = "--overwrite",
            order = 4,
            description = "Take over incremental models even if rows that dbt loaded change.")
    private boolean overwrite;

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        // A list of selectors takes in a path that follows it.
        List<String> paths = selectors.stream()
                .filter(selector -> selector.endsWith(".json"))
                .toList();
        selectors.removeAll(paths);
        Manifest manifest = Manifest.read(paths.isEmpty() ? file : Path.of(paths.get(0)));
        try (Database database = connector.open()) {
            return test
                    ? new DataTests(database, manifest, screen).run(selectors)
                    : new Deployment(database, manifest, screen, new Deployment.Mode(dryRun, overwrite)).run(selectors);
        }
    }
}

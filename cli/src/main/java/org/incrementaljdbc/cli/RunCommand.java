package org.incrementaljdbc.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.cli.database.Connector;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.output.Words;
import org.incrementaljdbc.cli.script.Runner;
import org.incrementaljdbc.cli.script.SqlFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Runs UTF-8 SQL scripts in order, and stops at the first error.")
final class RunCommand extends DatabaseCommand {
    @Parameters(paramLabel = "FILE", arity = "0..*", description = "A script, or - for standard input.")
    private List<Path> files = List.of();

    @Option(
            names = {"-c", "--command"},
            paramLabel = "SQL",
            order = 0,
            description = "Run this SQL, before any files. May be repeated.")
    private List<String> commands = new ArrayList<>();

    @Option(
            names = {"-1", "--single-transaction"},
            order = 1,
            description = "Commit at the end, or not at all.")
    private boolean singleTransaction;

    @Override
    Exit run(Connector connector, Screen screen) throws Failure {
        if (files.isEmpty() && commands.isEmpty()) {
            throw new Failure(Exit.MISUSED, "give a FILE, - for standard input, or -c SQL");
        }
        // All are read first, so that a missing one leaves nothing half done.
        List<SqlFile> scripts = new ArrayList<>();
        commands.forEach(sql -> scripts.add(new SqlFile("-c", sql)));
        for (Path file : files) {
            scripts.add(SqlFile.read(file, surroundings().in()));
        }
        try (Database database = connector.open()) {
            if (singleTransaction) {
                database.begin();
            }
            int statements = new Runner(database, screen).run(scripts);
            if (singleTransaction) {
                database.commit();
            }
            screen.note("ran " + Words.count(statements, "statement"));
        }
        return Exit.DONE;
    }
}

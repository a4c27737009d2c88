package org.incrementaljdbc.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.incrementaljdbc.cli.database.Stop;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Secrets;
import org.incrementaljdbc.cli.output.Words;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code incremental.jar}. */
@Command(
        name = "incremental",
        description = "Creates, refreshes and checks incremental tables.",
        usageHelpWidth = 110,
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Main.Version.class,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:done",
            "1:a statement failed",
            "2:the arguments, the URL or a file are wrong",
            "3:no connection, or it broke",
            "4:verify, status --check or dbt --test found something amiss",
            "130, 143:cut short by Ctrl-C or SIGTERM; watch then exits with 0"
        },
        footer = "%nincremental COMMAND --help shows a command's options.")
public final class Main {
    private static final List<Map.Entry<String, Supplier<DatabaseCommand>>> COMMANDS = List.of(
            Map.entry("run", RunCommand::new),
            Map.entry("refresh", RefreshCommand::new),
            Map.entry("status", StatusCommand::new),
            Map.entry("verify", VerifyCommand::new),
            Map.entry("explain", ExplainCommand::new),
            Map.entry("watch", WatchCommand::new),
            Map.entry("report", ReportCommand::new),
            Map.entry("history", HistoryCommand::new),
            Map.entry("drop", DropCommand::new),
            Map.entry("dbt", DbtCommand::new));

    final Surroundings surroundings;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 99,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    public static void main(String[] arguments) {
        Surroundings process = Surroundings.ofProcess();
        Stop stop = process.stop();
        AtomicInteger signal = new AtomicInteger();
        Runtime.getRuntime().addShutdownHook(new Thread(stop::request, "stop"));
        Signals.onStop(number -> {
            signal.set(number);
            if (!stop.request()) {
                System.exit(Exit.statusAfter(number));
            }
        });
        int status = run(process, arguments);
        if (!stop.isRequested()) {
            System.exit(status);
        } else if (signal.get() != 0) {
            System.exit(status == Exit.STOPPED.status ? Exit.statusAfter(signal.get()) : status);
        }
        // Otherwise the JVM is ending already, as after SIGHUP.
    }

    static int run(Surroundings surroundings, String... given) {
        // As with psql, -c needs no command before it.
        boolean isBareSql = given.length > 0
                && given[0].startsWith("-")
                && !Collections.disjoint(List.of(given), List.of("-c", "--command"));
        String[] arguments =
                isBareSql ? Stream.concat(Stream.of("run"), Stream.of(given)).toArray(String[]::new) : given;
        CommandLine line = new CommandLine(new Main(surroundings));
        // Reading a command's annotations is much of the start-up, so only the one that is asked for is read.
        List<Map.Entry<String, Supplier<DatabaseCommand>>> asked = COMMANDS.stream()
                .filter(command -> arguments.length > 0 && command.getKey().equals(arguments[0]))
                .toList();
        (asked.isEmpty() ? COMMANDS : asked)
                .forEach(command ->
                        line.addSubcommand(command.getKey(), command.getValue().get()));
        try {
            return line.setOut(surroundings.out())
                    .setErr(surroundings.err())
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler((misuse, all) -> explain(misuse))
                    .execute(arguments);
        } finally {
            surroundings.stop().commandEnded();
        }
    }

    private static int explain(ParameterException misuse) {
        CommandLine command = misuse.getCommandLine();
        PrintWriter err = command.getErr();
        if (command.getParent() == null && !(misuse instanceof UnmatchedArgumentException)) {
            command.usage(err);
        } else {
            err.println("error: " + Words.printable(Secrets.hide(String.valueOf(misuse.getMessage()))));
            UnmatchedArgumentException.printSuggestions(misuse, err);
            err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
        }
        err.flush();
        return Exit.MISUSED.status;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "incremental "
                        + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}

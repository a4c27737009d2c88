package org.incrementaljdbc.statement;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.pipeline.Member;
import org.incrementaljdbc.pipeline.TableDirectory;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.refresh.SchemaChange;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.run.Transactions;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** What a change to one table means for the incremental tables that read it. */
record Dependents(Pipeline pipeline) {
    /** A table or column that a table was built on and that is gone. It asks only the catalog, and runs no user's SQL. */
    Optional<Refusal> missingInput(Member member) {
        Map<String, List<Name>> read =
                member.state().map(State::built).map(State.Built::columnsRead).orElse(Map.of());
        TableDirectory.Inputs inputs = pipeline.directory().inputs(member.name());
        LexicalRules rules = pipeline.engine().dialect().rules();
        Helpers helpers = new Helpers(member.name(), rules);
        // Not every name in FROM is a table of the catalog: it may be a file, or one of the system's.
        Stream<String> tables = inputs.missing().stream()
                .filter(name -> read.keySet().stream()
                        .anyMatch(label -> label.toLowerCase(Locale.ROOT)
                                .endsWith("." + name.name().text().toLowerCase(Locale.ROOT))))
                .map(TableName::toString);
        Stream<String> columns = Stream.concat(inputs.upstream().stream(), inputs.sources().stream())
                .filter(input -> read.containsKey(helpers.label(input)))
                .flatMap(input -> {
                    List<Name> present =
                            List.copyOf(pipeline.directory().columns(input).keySet());
                    return requireNonNull(read.get(helpers.label(input))).stream()
                            .filter(column -> !present.isEmpty() && rules.indexOf(present, column) < 0)
                            .map(column -> "the column " + column + " of " + input);
                });
        return Stream.concat(tables, columns).findFirst().map(Problem.INPUT_GONE::with);
    }

    /** A warning for each of these whose next refresh would fail. */
    List<String> broken(List<TableName> readers) {
        return readers.stream()
                .flatMap(reader -> pipeline.directory().member(reader).stream())
                .flatMap(reader -> missingInput(reader)
                        .map(Throwable::getMessage)
                        .or(() -> whyUnplannable(reader.name()))
                        .map(why -> "this breaks the " + Refusal.subject(reader.name()) + ": " + why)
                        .stream())
                .toList();
    }

    /** Empty too where this login may not run the table's SQL. */
    private Optional<String> whyUnplannable(TableName table) {
        try {
            return new Transactions(pipeline.session(), Engines.open(pipeline.session()), table, false, true)
                    .run(run -> {
                        new SchemaChange(run, run.plan(run.definition(run.open()))).due(run.columnsOf(table));
                        return Optional.<String>empty();
                    });
        } catch (Refusal e) {
            return Optional.ofNullable(e.getMessage()).filter(any -> e.problem() != Problem.NOT_OWNER);
        } catch (DatabaseFailure e) {
            return Optional.of(e.text());
        }
    }

    /** Drops all that read a table at any remove, and returns a note on each. Nothing goes unless the login has every owner's role. */
    List<String> dropAll(TableName table) {
        List<TableName> readers =
                new ArrayList<>(pipeline.graph().inOrder(pipeline.graph().withDownstream(table)));
        readers.removeIf(reader -> pipeline.whyDetached(reader).isPresent());
        Engine engine = pipeline.engine();
        readers.forEach(reader -> Optional.ofNullable(engine.tables()
                        .existing(new Helpers(reader, engine.dialect().rules()))
                        .owner())
                .ifPresent(engine.tables()::requireRole));
        readers.remove(table);
        Collections.reverse(readers);
        for (TableName reader : readers) {
            new Transactions(pipeline.session(), Engines.open(pipeline.session()), reader, true, false)
                    .run(run -> new Removal(run).drop(new Command.Drop(reader, true, false, true)));
        }
        return readers.stream()
                .map(reader -> "CASCADE dropped the " + Refusal.subject(reader))
                .toList();
    }
}

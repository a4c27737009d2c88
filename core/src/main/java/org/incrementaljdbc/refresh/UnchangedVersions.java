package org.incrementaljdbc.refresh;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.TableVersions;
import org.incrementaljdbc.plan.AsOf;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.StateTable;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/**
 * Settles a refresh with no lock and no plan, where neither a source, the table nor a helper has a newer version than the last run
 * saw. The state holds a digest of those versions, followed by the tables' names.
 */
public record UnchangedVersions(Session session, Engine engine) {
    /** Call it before any source is read, so that a write which the run misses shows as a newer version. */
    static void noteSources(Run run, TablePlan plan) {
        Optional<List<String>> unused = ofSources(run, plan);
    }

    private static Optional<List<String>> ofSources(Run run, TablePlan plan) {
        return run.engine()
                .tableVersions()
                .filter(any -> run.writes() && followsFromSources(plan))
                .flatMap(versions -> versions.first(sources(plan)));
    }

    private static List<TableName> sources(TablePlan plan) {
        return plan.sources().stream().map(Source::name).toList();
    }

    /** A version may not show that a column of arrays or rows was replaced by a new one of the same name. */
    private static boolean followsFromSources(TablePlan plan) {
        return !plan.sources().isEmpty()
                && !AsOf.mattersTo(plan.root())
                && plan.query().functionVersion().isEmpty()
                && plan.sources().stream()
                        .allMatch(source -> source.relation().isTable()
                                && source.read().stream()
                                        .allMatch(column -> column.type().isSortable()));
    }

    /** Call it last in a run that has brought all of the table up to date. */
    public static void note(Run run, TablePlan plan) {
        ofSources(run, plan).ifPresent(read -> {
            State state = run.state().orElseThrow();
            List<TableName> own = Stream.concat(
                            Stream.of(run.table()),
                            requireNonNull(state.built()).layout().helpers().stream()
                                    .map(helper -> run.table().sibling(new Name(helper.name()))))
                    .toList();
            run.engine().tableVersions().orElseThrow().now(own).ifPresent(written -> {
                String names = Stream.concat(sources(plan).stream(), own.stream())
                        .map(run.dialect()::quote)
                        .collect(joining(", "));
                String digest = Helpers.digest(
                        Stream.concat(read.stream(), written.stream()).toList().toString());
                run.record(history -> history.at(digest + " " + names));
            });
        });
    }

    /** Empty if the table needs a run of its own. */
    public Optional<Result> refresh(IdleRefreshes.Due due) {
        Helpers helpers = new Helpers(due.table(), engine.dialect().rules());
        StateTable table = new StateTable(session, engine.dialect(), helpers.state(), Optional.empty());
        List<Result> results = new ArrayList<>();
        boolean isIdle = engine.tableVersions()
                .filter(versions -> versions.replaceState(
                        helpers,
                        text -> table.current(text)
                                .filter(state -> holds(state, versions))
                                .map(state -> {
                                    results.add(Result.unchanged(state));
                                    return StateTable.text(due.unchanged(state));
                                })))
                .isPresent();
        return results.stream().filter(any -> isIdle).findFirst();
    }

    private boolean holds(State state, TableVersions versions) {
        String noted = state.history().versions();
        if (noted == null) {
            return false;
        }

        String[] parts = noted.split(" ", 2);
        List<TableName> tables = Tokens.of(parts[1], engine.dialect().rules()).items().stream()
                .map(name -> new TableName(name.names()))
                .toList();
        return versions.now(tables)
                .filter(now -> Helpers.digest(now.toString()).equals(parts[0]))
                .isPresent();
    }
}

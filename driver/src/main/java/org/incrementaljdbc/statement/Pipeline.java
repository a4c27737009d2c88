package org.incrementaljdbc.statement;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.pipeline.Graph;
import org.incrementaljdbc.pipeline.Member;
import org.incrementaljdbc.pipeline.TableDirectory;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.run.Engines;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.session.TableBusy;
import org.incrementaljdbc.syntax.Command;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** What the statements about many tables share: finding those tables, and naming them. */
final class Pipeline {
    private final Session session;
    private final Engine engine;
    private final TableDirectory directory;
    private final Graph graph;
    private @Nullable List<TableName> path;

    Pipeline(Session session, Engine engine) {
        this.session = session;
        this.engine = engine;
        directory = new TableDirectory(session, engine);
        graph = new Graph(directory);
    }

    Session session() {
        return session;
    }

    Engine engine() {
        return engine;
    }

    TableDirectory directory() {
        return directory;
    }

    Graph graph() {
        return graph;
    }

    /** The incremental tables of a schema, or of the engine's default ones, in dependency order. */
    List<Member> in(@Nullable TableName schema) {
        List<TableName> schemas = schema == null ? directory.inventory().defaultSchemas() : List.of(located(schema));
        return inOrder(directory.in(schemas).stream().map(Member::name).toList());
    }

    private TableName located(TableName schema) {
        try {
            return engine.tables()
                    .locate(schema.child(new Name(Helpers.PREFIX)), true)
                    .parent();
        } catch (Refusal e) {
            throw e.during("IN " + schema);
        }
    }

    List<Member> inOrder(Collection<TableName> tables) {
        return graph.inOrder(tables).stream()
                .flatMap(table -> directory.member(table).stream())
                .toList();
    }

    /** The incremental table that a name finds. */
    Member named(TableName written) {
        TableName table = engine.tables().locate(written, false);
        return directory
                .member(table)
                .orElseThrow(() -> engine.tables().existing(helpers(table)).whyNotIncremental());
    }

    /** Why a table that has a state is not an incremental one any more, if it is not. */
    Optional<Refusal> whyDetached(TableName table) {
        try {
            return Optional.of(Engines.open(session.impatient()).tables().existing(helpers(table)))
                    .filter(existing -> !existing.isIncremental())
                    .map(Tables.Existing::whyNotIncremental);
        } catch (TableBusy e) {
            return Optional.empty();
        }
    }

    /** Whether plain SQL has dropped the table for certain, as against renamed it. */
    boolean wasDropped(Member member) {
        return !member.exists() && !directory.inventory().mayBearMark(helpers(member.name()));
    }

    /** Refuses a CREATE or ALTER that would close a cycle, and a DROP of what another table reads. */
    void requireIntact(Command command, TableName table, Map<String, String> settings) {
        // A newer driver may have helpers that this one would leave behind.
        if (command instanceof Command.Drop
                && directory.member(table).map(Member::trouble).orElse(null) instanceof Refusal refusal
                && refusal.problem() == Problem.NEWER_FORMAT) {
            throw refusal;
        }
        if (command instanceof Command.Create create
                && (create.ifExists() == Command.IfExists.REPLACE
                        || directory.member(table).filter(Member::exists).isEmpty())) {
            graph.requireNoCycle(create.definition().named(table), settings);
        } else if (command instanceof Command.SetSelect set) {
            directory
                    .member(table)
                    .map(Member::contents)
                    .ifPresent(old -> graph.requireNoCycle(
                            old.definition().selecting(set.select()),
                            old.state().settings()));
        } else if (command instanceof Command.Drop drop
                && !drop.keepData()
                && !drop.cascades()
                && directory.member(table).filter(Member::exists).isPresent()) {
            List<TableName> readers = graph.readersOf(table).stream()
                    .filter(reader -> whyDetached(reader).isEmpty())
                    .toList();
            if (!readers.isEmpty() && whyDetached(table).isEmpty()) {
                throw Problem.STILL_READ.with(readers.stream().map(this::shown).collect(joining(", ")));
            }
        }
    }

    /** For people: without the database and schema, as far as they are the current ones. */
    String shown(TableName table) {
        if (path().stream().limit(1).anyMatch(table.parent()::equals)) {
            return table.name().text();
        }
        return withinDatabase(table).parts().stream().map(Name::text).collect(joining("."));
    }

    /** Without its database if that is the current one. */
    TableName withinDatabase(TableName table) {
        boolean isHere = path().stream()
                .limit(1)
                .anyMatch(schema -> schema.qualifiers().equals(table.parent().qualifiers()));
        return isHere ? new TableName(List.of(table.parent().name(), table.name())) : table;
    }

    /** For SQL: in full, whatever the search path. */
    String quoted(TableName table) {
        return engine.dialect().quote(table);
    }

    List<TableName> path() {
        path = path == null ? directory.inventory().path() : path;
        return path;
    }

    private Helpers helpers(TableName table) {
        return new Helpers(table, engine.dialect().rules());
    }
}

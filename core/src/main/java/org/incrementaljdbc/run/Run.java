package org.incrementaljdbc.run;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.CachingCatalog;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.HelperStore;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.table.Planner;
import org.incrementaljdbc.plan.table.Probes;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.Freshness;
import org.incrementaljdbc.state.History;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.StateTable;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** One try at one statement, in one transaction. For EXPLAIN, whatever would write is noted instead. */
public final class Run {
    private final Session session;
    private final Engine engine;
    private Helpers helpers;
    private final boolean writes;
    private final Remedies remedies;
    private final Tables.Existing seen;
    private final Transaction transaction;
    private final Steps steps;
    private final ProgramExecutor executor;
    private ProgramBuilder program;
    private final StateTable stateTable;
    private final Logs logs;

    private @Nullable State found;
    private @Nullable State unsaved;
    private CachingCatalog.@Nullable Asked asked;

    public Run(
            Session session, Engine engine, TableName table, boolean writes, Remedies remedies, boolean runsStoredSql) {
        this.session = session;
        this.engine = engine;
        this.writes = writes;
        this.remedies = remedies;
        Helpers named = new Helpers(table, engine.dialect().rules());
        // These come first: a query inside the transaction would fix its snapshot before the lock is held.
        seen = engine.tables().existing(named);
        helpers = engine.tables().place(named, seen.owner());
        if (runsStoredSql && seen.isIncremental() && seen.owner() != null) {
            engine.tables().requireRole(seen.owner());
        }
        transaction = engine.begin(table);
        steps = new Steps(session, transaction, writes);
        executor = new ProgramExecutor(steps, engine.dialect());
        program = new ProgramBuilder(engine.dialect(), helpers);
        logs = new Logs(this, engine.changeLogs(helpers, transaction));
        stateTable = new StateTable(session, engine.dialect(), helpers.state(), transaction.stateKeeper());
    }

    /** What went by the table's name just before the transaction began. */
    public Tables.Existing seen() {
        return seen;
    }

    /** Takes the owner's role and the table's lock, and reads its state. The settings are still the caller's. */
    public State lock() {
        if (!seen.isIncremental()) {
            throw seen.whyNotIncremental();
        }
        if (seen.owner() != null) {
            transaction.actAs(seen.owner());
        }
        if (writes) {
            transaction.reusePlans();
            transaction.readAhead(() -> tables().isStill(helpers, seen));
            transaction.readAhead(stateTable::read);
            transaction.lock(helpers.state());
        }
        if (!tables().isStill(helpers, seen)) {
            throw new DatabaseFailure(new SQLException("another session has just replaced or dropped it", "40001"), "");
        }
        if (remedies.has(Remedy.DROP_OVERFLOWING_INDEXES)) {
            tables().dropIndexesOfLongValues(helpers);
        }
        State state = stateTable.read();
        found = state;
        StateTable unstoppable =
                new StateTable(session.unstoppable(), dialect(), helpers.state(), transaction.stateKeeper());
        transaction.guardEarlyCommits(() -> stateTable.write(state.halfChanged()), () -> unstoppable.write(state));
        return state;
    }

    /** The same, and goes on under the settings of the table's CREATE. */
    public State open() {
        State state = lock();
        transaction.requireVouched(state.definition(), state.settings());
        transaction.pin(state.settings());
        return state;
    }

    /** Takes the owner's role and the table's settings, to write for a run that holds the lock on another connection. */
    public void assist(State state) {
        if (seen.owner() != null) {
            transaction.actAs(seen.owner());
        }
        transaction.pin(state.settings());
    }

    public Definition definition(State state) {
        return state.definition(dialect().rules()).named(table());
    }

    public TablePlan plan(Definition definition) {
        CachingCatalog catalog = new CachingCatalog(engine.catalog());
        TablePlan plan = planner(catalog).plan(definition);
        asked = catalog.asked(table());
        return plan;
    }

    /** What the last {@link #plan} asked the catalog. */
    public Optional<CachingCatalog.Asked> asked() {
        return Optional.ofNullable(asked);
    }

    public Planner planner(Catalog catalog) {
        return new Planner(catalog, dialect(), helpers);
    }

    /** The plan without its hidden stages if an expression failed in them in an earlier try, and else as it is. */
    public TablePlan avoidingBadData(TablePlan plan) {
        return !plan.graph().hidden().isEmpty() && remedies.offer(Remedy.DROP_STAGES)
                ? planner(engine.catalog()).withoutStages(plan)
                : plan;
    }

    /** The same for a definition that is about to be stored. The engine also judges what only a later refresh would run. */
    public TablePlan planNew(Definition definition) {
        TablePlan plan = plan(definition);
        Probes.ofOptions(plan.target()).forEach(engine.catalog()::describe);
        logs.requirePossible(plan);
        tables().requireAllRows(table());
        plan.sources().stream()
                .filter(source -> plan.inputs().isMirrored(source)
                        || !plan.graph().hidden().isEmpty())
                .forEach(source -> tables().requireDiscreetMirror(helpers, source));
        if (writes) {
            transaction.vouchFor(definition.text());
        }
        return plan;
    }

    public List<Column> columnsOf(TableName table) {
        return engine.catalog().describe("SELECT * FROM " + dialect().quote(table));
    }

    public long countRows() {
        return session.first("SELECT count(*) FROM " + dialect().quote(table()), row -> row.getLong(1))
                .orElseThrow();
    }

    public void dropHelperTables() {
        helperTables().forEach(table -> steps.accept(dialect().dropTable(table)));
    }

    /** The mirrors and stages that exist, in whichever schema. */
    public List<TableName> helperTables() {
        return helperStore().list();
    }

    public HelperStore helperStore() {
        return tables().helperStore(helpers);
    }

    /** Goes on as the table's new owner, who has a helper schema of its own. Call it before anything is staged. */
    public void actAsOwner(@Nullable Name owner) {
        if (owner != null) {
            transaction.actAs(owner);
        }
        helpers = tables().place(helpers, owner);
        program = new ProgramBuilder(engine.dialect(), helpers);
    }

    /** Does something that is not a step of SQL alone. */
    public void act(String what, Runnable action) {
        steps.act(what, action);
    }

    /** The state is written once, at the commit, when the history can say how the run ended. */
    public void save(State state) {
        act(
                "save the definition and positions in " + helpers.state().name(),
                () -> unsaved = state.with(
                        found == null ? History.NONE : found.history().at(null)));
    }

    /** The state as the commit will leave it. Empty until one has been read or saved. */
    public Optional<State> state() {
        return Optional.ofNullable(unsaved == null ? found : unsaved);
    }

    /** Call it last. */
    public void record(UnaryOperator<History> change) {
        State state = state().orElseThrow();
        unsaved = state.with(change.apply(state.history()));
    }

    /** The state as it was when this run got the lock. */
    public State found() {
        return requireNonNull(found);
    }

    /** Whether the table was there, and this run got its lock. */
    public boolean foundState() {
        return found != null;
    }

    public void commit() {
        logs.settle();
        if (unsaved != null) {
            if (steps.wrote()) {
                tables().requireReplicable(helpers, found == null);
            }
            State last = unsaved;
            transaction.beforeCommit(() -> {
                tables().showFreshness(
                                helpers.state(),
                                () -> Freshness.of(last, dialect().rules()).text());
                stateTable.write(last);
            });
        }
        dropWorkTables();
        transaction.commit();
    }

    public void dropWorkTables() {
        if (!transaction.dropsWorkTables()) {
            executor.dropWorkTables();
        }
    }

    void rollback() {
        transaction.rollback(steps.wrote());
    }

    public boolean writes() {
        return writes;
    }

    public Remedies remedies() {
        return remedies;
    }

    public Session session() {
        return session;
    }

    public Engine engine() {
        return engine;
    }

    public Dialect dialect() {
        return engine.dialect();
    }

    public Logs logs() {
        return logs;
    }

    public Tables tables() {
        return engine.tables();
    }

    public TableName table() {
        return helpers.table();
    }

    public Helpers helpers() {
        return helpers;
    }

    public Transaction transaction() {
        return transaction;
    }

    public Steps steps() {
        return steps;
    }

    public ProgramBuilder program() {
        return program;
    }

    public ProgramExecutor executor() {
        return executor;
    }

    /** Runs what has been added to {@link #program}. */
    public void execute(String name) {
        executor.run(program.build(name));
    }

    public StateTable stateTable() {
        return stateTable;
    }
}

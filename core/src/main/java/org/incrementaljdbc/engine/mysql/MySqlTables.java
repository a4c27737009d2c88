package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.incrementaljdbc.engine.ColumnChanges;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Finds, marks and alters tables. A table's owner is the account that sealed it.
 *
 * @param madeIn the database that each table's seal named at the last look
 */
record MySqlTables(
        Session session, Caller caller, Map<TableName, TableName> madeIn, Supplier<Ddl> ddl, Supplier<Indexes> indexes)
        implements Tables {
    private static final LexicalRules RULES = LexicalRules.MYSQL;
    private static final int NAME_LENGTH = 64;
    private static final Duration PAUSE = Duration.ofMillis(20);

    private Seal seal(Helpers helpers) {
        return new Seal(session, new Accounts(session, caller), helpers);
    }

    private Schema schema() {
        return new Schema(session);
    }

    /** Names that differ only in letter case may be different tables here, but would share their helpers. */
    @Override
    public TableName locate(TableName written, boolean toCreate) {
        if (written.name().text().length() > NAME_LENGTH) {
            throw Problem.NAME_TOO_LONG.with(NAME_LENGTH);
        }
        String database = written.schema().map(Name::text).orElse(requireNonNullElse(caller.database(), ""));
        TableName table = session.first(
                        "SELECT schema_name FROM information_schema.schemata WHERE schema_name = ?",
                        row -> TableName.of(row.getString(1), written.name().text()),
                        database)
                .filter(any -> written.parts().size() <= 2)
                .orElseThrow(Problem.NO_SCHEMA::with);
        Optional<TableName> exact = schema().find(table).map(Schema.Entry::name);
        Optional<TableName> twin = schema().names(Schema.of(table)).stream()
                .filter(name -> RULES.same(name, table.name()))
                .map(table::sibling)
                .filter(other -> !other.equals(exact.orElse(table))
                        && schema().find(other)
                                .filter(entry -> entry.engine() != null)
                                .isPresent()
                        && new Mark(session, new Helpers(other, RULES)).isThere())
                .findFirst();
        if (twin.isPresent() && (toCreate || exact.isPresent())) {
            throw Problem.DIFFERS_IN_CASE.with(twin.get());
        }
        return twin.or(() -> exact).orElse(table);
    }

    /** Waits out another session's DDL, between whose statements there is nothing whole to see. */
    @Override
    public Existing existing(Helpers helpers) {
        while (true) {
            boolean busy = Ddl.isUnderWay(session, helpers);
            Optional<Schema.Entry> entry = schema().find(helpers.table());
            boolean hasState = schema().find(helpers.state()).isPresent();
            boolean isTable =
                    entry.filter(found -> "InnoDB".equals(found.engine())).isPresent();
            Optional<Seal.Impression> seal = hasState ? seal(helpers).find() : Optional.empty();
            madeIn.put(
                    helpers.table(),
                    seal.map(Seal.Impression::madeIn).orElse(helpers.table().parent()));
            Existing existing = new Existing(
                    entry.isPresent(),
                    isTable,
                    isTable && !busy && new Mark(session, helpers).isThere(),
                    hasState,
                    seal.map(Seal.Impression::owner).orElse(null));
            if (!busy && !Ddl.isUnderWay(session, helpers)) {
                return existing;
            }
            session.queue(PAUSE);
        }
    }

    @Override
    public Helpers place(Helpers helpers, @Nullable Name owner) {
        return helpers.madeIn(madeIn.getOrDefault(helpers.table(), helpers.originalSchema()));
    }

    @Override
    public void requireRole(Name role) {
        Accounts accounts = new Accounts(session, caller);
        if (!accounts.isLoginOrItsRole(role)) {
            throw Problem.NOT_OWNER.with(role, accounts.login());
        }
    }

    @Override
    public List<Name> withPrefix(TableName prefix) {
        return schema().startingWith(prefix);
    }

    @Override
    public void mark(Helpers helpers) {
        new Mark(session, helpers).put(helpers.table(), ddl.get());
    }

    @Override
    public void unmark(Helpers helpers) {
        new Mark(session, helpers).remove(ddl.get());
    }

    @Override
    public void requireDiscreetMirror(Helpers helpers, Source source) {
        new Accounts(session, caller).requireNoReaderOfCopyAlone(helpers.mirror(source), source);
    }

    @Override
    public void drop(TableName table) {
        ddl.get().drop(RULES.quote(table));
        Helpers helpers = ddl.get().helpers();
        if (table.equals(helpers.state())) {
            seal(helpers).remove(ddl.get());
        }
    }

    @Override
    public String storage(TableName table) {
        return new InnoDb(session, caller.isMariaDb()).id(table).orElse("");
    }

    @Override
    public OptionalLong estimateRows(TableName table) {
        return schema().find(table).stream().mapToLong(Schema.Entry::rows).findFirst();
    }

    @Override
    public boolean lacksIndex(TableName table, String expression) {
        return expression.startsWith("`")
                && schema().indexes(table).values().stream()
                        .map(index -> index.get(0).column())
                        .noneMatch(column ->
                                column != null && RULES.quote(new Name(column)).equals(expression));
    }

    @Override
    public void changeOwner(List<TableName> tables, Name owner) {
        // The seal of the new definition does that.
    }

    @Override
    public void dropIndexes(Helpers helpers) {
        indexes.get().dropAll();
    }

    @Override
    public void replaceContents(Helpers helpers, TableName staged) {
        new Reshape(session, ddl.get(), helpers).replace(staged);
    }

    @Override
    public void alterColumns(TableName table, ColumnChanges changes, TableName model) {
        Helpers helpers = new Helpers(table, RULES);
        new Reshape(session, ddl.get(), helpers).apply(changes);
        mark(helpers);
    }

    @Override
    public void rename(TableName table, Name to) {
        String swap = "RENAME TABLE %s TO %s";
        String renamed = RULES.quote(table.sibling(to));
        ddl.get().precede(swap.formatted(RULES.quote(table), renamed), swap.formatted(renamed, RULES.quote(table)));
    }
}

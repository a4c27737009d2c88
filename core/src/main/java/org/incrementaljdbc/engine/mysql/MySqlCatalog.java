package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/** Reads information_schema. */
final class MySqlCatalog implements Catalog {
    private static final LexicalRules RULES = LexicalRules.MYSQL;

    private final Session session;
    private final MySqlDialect dialect;
    private final boolean isMariaDb;
    private final Variables variables;
    private final Helpers helpers;
    private final Schema schema;
    private final Set<TableName> unshadowed = new HashSet<>();
    private final Map<String, TableName> labelled = new HashMap<>();
    private boolean describedAny;

    MySqlCatalog(Session session, MySqlDialect dialect, boolean isMariaDb, Variables variables, Helpers helpers) {
        this.session = session;
        this.dialect = dialect;
        this.isMariaDb = isMariaDb;
        this.variables = variables;
        this.helpers = helpers;
        schema = new Schema(session);
    }

    @Override
    public Optional<Relation> relation(TableName name) {
        TableName full =
                name.parts().size() == 1 ? TableName.of(database(), name.name().text()) : name;
        return schema.find(full).map(entry -> entry.engine() == null ? view(entry.name()) : table(entry));
    }

    private String database() {
        return requireNonNullElse(variables.database(), Schema.of(helpers.table()));
    }

    private Relation view(TableName name) {
        requireUnshadowed(name);
        String text = schema.viewText(name).orElse(null);
        List<Column> columns =
                new ColumnReader(session, dialect, variables, helpers).of("SELECT * FROM " + RULES.quote(name));
        return new Relation(name, false, columns, List.of(), false, text, false, "", "", "");
    }

    private Relation table(Schema.Entry entry) {
        TableName name = entry.name();
        requireUnshadowed(name);
        requireOwnLabel(name);
        List<Column> columns = schema.columns(name);
        String ownKey = new Helpers(name, RULES).keyIndex().text();
        List<List<Name>> keys = new ArrayList<>();
        boolean hasPrimaryKey = false;
        for (List<Schema.Part> index : schema.indexes(name).values()) {
            List<Column> key = index.stream()
                    .flatMap(part -> columns.stream()
                            .filter(column -> column.name().text().equals(part.column())))
                    .toList();
            Schema.Part first = index.get(0);
            // A unique index lets NULLs repeat. The index on an incremental table's key is not unique, though the key
            // is.
            if (key.size() == index.size()
                    && (first.index().equals(ownKey)
                            || (first.unique() && key.stream().noneMatch(Column::nullable)))) {
                keys.add(Column.names(key));
                hasPrimaryKey |=
                        first.index().equals("PRIMARY") && index.stream().allMatch(part -> part.prefix() == null);
            }
        }
        String identity = new InnoDb(session, isMariaDb).id(name).orElseGet(() -> creation(entry));
        return new Relation(name, true, columns, keys, hasPrimaryKey, null, false, identity, "", "");
    }

    /** The time is in whole seconds, so it tells a source from its successor only once that second is over. */
    private String creation(Schema.Entry entry) {
        boolean ours = entry.name().equals(helpers.table())
                || helpers.holdsRows(entry.name().name());
        if (!ours && entry.created() == entry.now()) {
            session.pause(Duration.ofSeconds(1));
        }
        return Long.toString(entry.created());
    }

    /** Anyone may see the definition of a temporary table of their own, so a denial means that there is none. */
    private void requireUnshadowed(TableName table) {
        if (unshadowed.add(table) && ServerError.DENIED.recover(() -> schema.isShadowed(table), () -> false)) {
            throw failure(Problem.SHADOWED.with(table));
        }
    }

    /** In a database restored under another name, a source and its original would share one mirror. */
    private void requireOwnLabel(TableName table) {
        TableName first = labelled.computeIfAbsent(helpers.label(table), label -> table);
        if (!first.equals(table)) {
            throw failure(Problem.READS_COPY_AND_ORIGINAL.with(first, table));
        }
    }

    /** The reader of a SELECT would take a Refusal for syntax beyond it. */
    private static DatabaseFailure failure(Refusal refusal) {
        return new DatabaseFailure(
                new SQLException(refusal.getMessage(), refusal.problem().sqlState()), "");
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        return new MySqlRoutines(session, database()).named(names);
    }

    @Override
    public List<Column> describe(String select) {
        ColumnReader reader = new ColumnReader(session, dialect, variables, helpers);
        if (describedAny) {
            return reader.of(select);
        }
        describedAny = true;
        check(Tokens.of(select, RULES));
        return variables.withGroupsAsPinned(() -> reader.of(select));
    }

    /** MySQL lets QUALIFY pass in CREATE TABLE, and in no query. */
    private void requireQualify(Tokens select) {
        try {
            session.execute("PREPARE _incremental FROM " + RULES.literal(select.written()));
            session.execute("DEALLOCATE PREPARE _incremental");
        } catch (DatabaseFailure e) {
            if (ServerError.NEEDS_HYPERGRAPH.is(e)) {
                throw Problem.NO_QUALIFY.with();
            }
        }
    }

    /** The first query is the user's own, which may be one whose sources are never asked about. */
    private void check(Tokens select) {
        if (variables.modes().contains("ANSI_QUOTES")
                && select.stream().anyMatch(token -> token.text().startsWith("\""))) {
            throw Problem.UNSUPPORTED_SETTING.with(
                    "the sql_mode ANSI_QUOTES", "the SELECT has a name in double quotes, where backticks would do");
        }
        if (isMariaDb
                && select.hasAt(select.size() - 3, "offset")
                && select.get(select.size() - 1).isAny(Set.of("row", "rows"))) {
            throw Problem.BARE_OFFSET.with();
        }
        if (!isMariaDb && select.stream().anyMatch(token -> token.is("qualify"))) {
            requireQualify(select);
        }
        Set<Name> inDatabase = Set.copyOf(schema.names(database()));
        for (int i = 0; i < select.size(); i++) {
            if (select.get(i).isName()
                    && select.get(i - 1).isAny(Set.of("from", "join", ",", "("))
                    && inDatabase.contains(select.name(i))) {
                requireUnshadowed(TableName.of(database(), select.name(i).text()));
            }
        }
    }
}

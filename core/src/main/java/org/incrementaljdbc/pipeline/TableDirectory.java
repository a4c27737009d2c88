package org.incrementaljdbc.pipeline;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.Inventory.Entry;
import org.incrementaljdbc.engine.StateKeeper;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.state.Freshness;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.state.StateTable;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;
import org.jspecify.annotations.Nullable;

/**
 * Finds incremental tables, and what their SELECTs read. No dependency is stored, since a view between two tables can be
 * replaced at any time. It asks each question when it first needs to, and once.
 */
public final class TableDirectory {
    /** What a query reads, with views looked through: incremental tables, ordinary ones, and names that lead nowhere. */
    public record Inputs(List<TableName> upstream, List<TableName> sources, List<TableName> missing) {
        static final Inputs NONE = new Inputs(List.of(), List.of(), List.of());
    }

    /** Each is locked until the last has been read. */
    private static final int STATES_AT_ONCE = 100;

    private final Session session;
    private final Dialect dialect;
    private final Inventory inventory;
    private final Clock clock;
    private final Map<TableName, SchemaListing> listings = new HashMap<>();
    private final Map<TableName, Member> members = new HashMap<>();
    private final Map<TableName, Inputs> inputs = new HashMap<>();
    private final Map<TableName, Map<Name, String>> columns = new HashMap<>();
    private final Map<TableName, Inventory.View> views = new HashMap<>();

    public TableDirectory(Session session, Engine engine) {
        this.session = session;
        dialect = engine.dialect();
        inventory = engine.inventory();
        clock = engine.clock();
    }

    public Clock clock() {
        return clock;
    }

    public Inventory inventory() {
        return inventory;
    }

    /** Those in the schemas, the ones with unreadable state among them. */
    public List<Member> in(List<TableName> schemas) {
        List<Member> found = new ArrayList<>();
        for (TableName schema : schemas) {
            readAhead(listing(schema));
            listing(schema)
                    .states()
                    .forEach((state, table) -> found.add(table.map(members::get)
                            .orElseGet(() -> read(state, table.orElse(null), table.isPresent()))));
        }
        return found;
    }

    private void readAhead(SchemaListing listing) {
        List<Entry> unread = listing.states().entrySet().stream()
                .filter(state -> state.getValue().map(members::get).isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        for (int i = 0; i < unread.size(); i += STATES_AT_ONCE) {
            inventory.readAhead(
                    unread.subList(i, Math.min(unread.size(), i + STATES_AT_ONCE)),
                    state -> stateIn(state).stored());
        }
    }

    private StateTable stateIn(Entry table) {
        return new StateTable(session, dialect, table.name(), Optional.empty());
    }

    /** The incremental table of this full name, if there is one. */
    public Optional<Member> member(TableName table) {
        return Optional.ofNullable(members.get(table)).or(() -> reread(table));
    }

    /** The same, with its state as it is now. */
    public Optional<Member> reread(TableName table) {
        SchemaListing listing = listing(table.parent());
        return listing.stateOf(table)
                .map(state -> read(state, table, listing.find(table.name()).isPresent()));
    }

    /** From now on, answers as if the table had this definition. */
    void suppose(Definition definition, Map<String, String> settings) {
        State state = new State(definition.text(), settings, null, Map.of());
        members.put(
                definition.name(),
                new Member(
                        definition.name(),
                        true,
                        new Member.Contents(StateTable.text(state), state, definition, Model.of(definition)),
                        null,
                        null));
        inputs.remove(definition.name());
    }

    /** What the table's SELECT reads; nothing if its state cannot be read. A dbt model may read itself. */
    public Inputs inputs(TableName table) {
        return inputs.computeIfAbsent(
                table,
                any -> member(table)
                        .map(Member::contents)
                        .map(known -> inputs(names(known.model()), path(table, known.state())))
                        .orElse(Inputs.NONE));
    }

    /** The schemas in which the table's SELECT looks for a name. */
    public List<TableName> path(TableName table, State state) {
        return inventory.path(table, state.settings().getOrDefault(Transaction.SEARCH_PATH, ""));
    }

    private List<TableName> names(Model model) {
        return Stream.concat(Stream.of(model.definition().select().text()), model.batch().stream())
                .flatMap(sql -> TableReferences.in(sql, dialect.rules()).stream())
                .toList();
    }

    /** What these names lead to. */
    public Inputs inputs(List<TableName> names, List<TableName> path) {
        Inputs found = new Inputs(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        collect(new Inventory.View(names, path), new HashSet<>(), found);
        return new Inputs(List.copyOf(found.upstream()), List.copyOf(found.sources()), List.copyOf(found.missing()));
    }

    private void collect(Inventory.View query, Set<TableName> seen, Inputs found) {
        for (TableName written : query.names()) {
            Optional<Entry> first = inventory.candidates(written, query.path()).stream()
                    .flatMap(candidate -> find(candidate).stream())
                    .findFirst();
            if (first.isEmpty()) {
                found.missing().add(written);
            }
            first.filter(entry -> seen.add(entry.name())).ifPresent(entry -> {
                if (entry.isView()) {
                    collect(views.computeIfAbsent(entry.name(), inventory::view), seen, found);
                } else {
                    (member(entry.name()).isPresent() ? found.upstream() : found.sources()).add(entry.name());
                }
            });
        }
    }

    /** A table that was dropped with plain SQL is still found by its state. */
    private Optional<Entry> find(TableName candidate) {
        SchemaListing listing = listing(candidate.parent());
        return listing.find(candidate.name())
                .or(() -> listing.stateOf(candidate)
                        .map(state -> new Entry(state.name().sibling(candidate.name()), false, null)))
                .or(() ->
                        Optional.ofNullable(members.get(candidate)).map(supposed -> new Entry(candidate, false, null)));
    }

    /** The types of a table's columns, by their names. It is empty if the login may see none. */
    public Map<Name, String> columns(TableName table) {
        return columns.computeIfAbsent(
                table,
                any -> session.ask(connection -> {
                    DatabaseMetaData metadata = connection.getMetaData();
                    boolean hasSchemas = metadata.supportsSchemasInTableDefinitions()
                            || table.parts().size() > 2;
                    LexicalRules rules = dialect.rules();
                    String schema = rules.inCatalog(table.parent().name());
                    String name = rules.inCatalog(table.name());
                    String catalog =
                            table.parts().size() > 2 ? table.parts().get(0).text() : hasSchemas ? null : schema;
                    Map<Name, String> found = new LinkedHashMap<>();
                    // The names are patterns here, which may match other tables.
                    try (ResultSet rows =
                            metadata.getColumns(catalog, hasSchemas ? asPattern(schema) : null, asPattern(name), "%")) {
                        while (rows.next()) {
                            if (name.equals(rows.getString("TABLE_NAME"))
                                    && (!hasSchemas || schema.equals(rows.getString("TABLE_SCHEM")))) {
                                found.put(
                                        rules.fromCatalog(rows.getString("COLUMN_NAME")), rows.getString("TYPE_NAME"));
                            }
                        }
                    }
                    return found;
                }));
    }

    /** Drivers differ in how a pattern escapes a character, so a wildcard stands for any that might need it. */
    private static String asPattern(String name) {
        return name.replaceAll("\\W", "%");
    }

    /** The space that a table's state and helper tables take. */
    public long helperBytes(TableName table) {
        List<TableName> helpers = listing(table.parent()).helpersOf(table);
        return helpers.isEmpty() ? 0 : inventory.bytes(helpers);
    }

    private SchemaListing listing(TableName schema) {
        return listings.computeIfAbsent(schema, any -> new SchemaListing(inventory.list(schema), dialect.rules()));
    }

    /** One table's broken state must not hide the others. */
    private Member read(Entry stateTable, @Nullable TableName table, boolean exists) {
        Member member;
        try {
            StateKeeper.Text text = inventory.reading(stateTable, stateIn(stateTable)::stored);
            State state = stateIn(stateTable).read(text);
            Definition written = state.definition(dialect.rules());
            Definition definition = written.named(
                    table == null ? stateTable.name().sibling(written.name().name()) : table);
            member = new Member(
                    definition.name(),
                    exists,
                    new Member.Contents(text, state, definition, Model.of(definition)),
                    null,
                    null);
        } catch (Refusal | DatabaseFailure e) {
            if (session.isStopped() || (e instanceof DatabaseFailure && !session.isUsable())) {
                throw e;
            }
            Freshness shown = table != null && e instanceof Refusal refusal && refusal.problem() == Problem.NOT_OWNER
                    ? inventory
                            .freshness(stateTable.name(), table)
                            .flatMap(Freshness::parse)
                            .orElse(null)
                    : null;
            member = new Member(table == null ? stateTable.name() : table, exists, null, e, shown);
        }
        members.put(member.name(), member);
        return member;
    }
}

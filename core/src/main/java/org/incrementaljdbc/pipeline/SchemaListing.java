package org.incrementaljdbc.pipeline;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.incrementaljdbc.engine.Inventory.Entry;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** The tables and views of one schema, at one moment. */
final class SchemaListing {
    private static final Pattern STATE = Pattern.compile(Helpers.PREFIX + "[a-z0-9_]*_[0-9a-f]{10}_state");

    private final LexicalRules rules;
    private final Map<Name, Entry> entries = new LinkedHashMap<>();
    private final Map<String, Entry> inAnyCase = new HashMap<>();
    private final Map<Name, Entry> states = new LinkedHashMap<>();

    SchemaListing(List<Entry> listed, LexicalRules rules) {
        this.rules = rules;
        for (Entry entry : listed) {
            Name name = entry.name().name();
            entries.put(name, entry);
            inAnyCase.put(rules.canonical(name), entry);
            if (!entry.isView() && STATE.matcher(name.text()).matches()) {
                states.put(name, entry);
            }
        }
    }

    /** MySQL may have two whose names differ only in letter case, so the exact one comes first. */
    Optional<Entry> find(Name name) {
        return Optional.ofNullable(entries.getOrDefault(name, inAnyCase.get(rules.canonical(name))));
    }

    Optional<Entry> stateOf(TableName table) {
        return states.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(
                        states.get(new Helpers(table, rules).state().name()));
    }

    /** Each state, with the table that it belongs to unless that is gone. */
    Map<Entry, Optional<TableName>> states() {
        Map<Entry, Optional<TableName>> tables = new LinkedHashMap<>();
        states.values().forEach(state -> tables.put(state, Optional.empty()));
        for (Entry entry : entries.values()) {
            stateOf(entry.name()).ifPresent(state -> tables.put(state, Optional.of(entry.name())));
        }
        return tables;
    }

    /** The state and the other tables that serve one. */
    List<TableName> helpersOf(TableName table) {
        String prefix = new Helpers(table, rules).name("").text();
        return entries.values().stream()
                .filter(entry -> !entry.isView())
                .map(Entry::name)
                .filter(name -> name.name().text().startsWith(prefix)
                        && name.name().text().matches("\\w+"))
                .toList();
    }
}

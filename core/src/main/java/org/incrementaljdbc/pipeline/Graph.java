package org.incrementaljdbc.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.syntax.Definition;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.TableName;

/** Follows the dependencies that a {@link TableDirectory} finds. */
public record Graph(TableDirectory directory) {
    /** The incremental tables that a table reads, itself aside. */
    public List<TableName> readBy(TableName table) {
        return directory.inputs(table).upstream().stream()
                .filter(other -> !other.equals(table))
                .toList();
    }

    /** The table, and all that it reads at any remove. */
    public Set<TableName> withUpstream(TableName table) {
        return reached(table).keySet();
    }

    /** The table, and all that read it at any remove. */
    public Set<TableName> withDownstream(TableName table) {
        return Stream.concat(
                        Stream.of(table),
                        all(table).stream()
                                .map(Member::name)
                                .filter(other -> withUpstream(other).contains(table)))
                .collect(toSet());
    }

    /**
     * Each table comes after all that it reads, since it has more tables upstream than any of those. The order is the same
     * for every session, so two transactions take their locks alike.
     */
    public List<TableName> inOrder(Collection<TableName> tables) {
        Map<TableName, Integer> depths = new HashMap<>();
        tables.forEach(table -> depths.put(table, withUpstream(table).size()));
        return depths.entrySet().stream()
                .sorted(Map.Entry.<TableName, Integer>comparingByValue()
                        .thenComparing(entry -> entry.getKey().parts().toString()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Refuses if the table is upstream of itself. */
    public void requireNoCycle(TableName table) {
        Map<TableName, TableName> readers = reached(table);
        for (TableName last : readers.keySet()) {
            if (readBy(last).contains(table)) {
                Deque<String> cycle = new ArrayDeque<>(List.of(table.toString()));
                for (TableName at = last; !at.equals(table); at = requireNonNull(readers.get(at))) {
                    cycle.push(at.toString());
                }
                throw Problem.CYCLE.with(table + " → " + String.join(" → ", cycle));
            }
        }
    }

    /** Refuses a definition that would close a cycle. Its name is the full one. */
    public void requireNoCycle(Definition definition, Map<String, String> settings) {
        TableName table = definition.name();
        boolean isThere = directory.member(table).filter(Member::exists).isPresent();
        directory.suppose(definition, settings);
        if (isThere
                && Model.of(definition).batch().isEmpty()
                && directory.inputs(table).upstream().contains(table)) {
            throw Problem.READS_ITSELF.with();
        }
        requireNoCycle(table);
    }

    /** The tables that read this one directly, or through views alone. */
    public List<TableName> readersOf(TableName table) {
        return inOrder(all(table).stream()
                .filter(Member::exists)
                .map(Member::name)
                .filter(other -> readBy(other).contains(table))
                .toList());
    }

    private List<Member> all(TableName table) {
        return directory.in(Stream.concat(Stream.of(table.parent()), directory.inventory().schemasWithState().stream())
                .distinct()
                .toList());
    }

    /** Breadth first: each table upstream, with the one through which it was first reached. */
    private Map<TableName, TableName> reached(TableName table) {
        Map<TableName, TableName> readers = new LinkedHashMap<>(Map.of(table, table));
        Deque<TableName> queue = new ArrayDeque<>(List.of(table));
        while (!queue.isEmpty()) {
            TableName reader = queue.remove();
            for (TableName upstream : readBy(reader)) {
                if (readers.putIfAbsent(upstream, reader) == null) {
                    queue.add(upstream);
                }
            }
        }
        return readers;
    }
}

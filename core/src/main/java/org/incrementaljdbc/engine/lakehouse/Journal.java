package org.incrementaljdbc.engine.lakehouse;

import static java.util.stream.Collectors.joining;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The tables that a run found, each with the number by which {@link Versions} can take it back.
 *
 * @param entries by a helper's name, or by {@link #TABLE}
 */
public record Journal(SortedMap<String, Long> entries) {
    /** Stands for the table itself, whose name could hold any character. */
    static final String TABLE = "table";

    static Journal parse(String text) {
        SortedMap<String, Long> entries = new TreeMap<>();
        Stream.of(text.split(" ", -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> entry.split("=", -1))
                .forEach(entry -> entries.put(entry[0], Long.valueOf(entry[1])));
        return new Journal(entries);
    }

    String text() {
        return entries.entrySet().stream().map(Object::toString).collect(joining(" "));
    }
}

package org.incrementaljdbc.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A table's name, with as many qualifiers as are known. */
public record TableName(List<Name> parts) {
    /** No engine has a schema of this name. */
    private static final Name FILES = new Name("\0files");

    public TableName {
        parts = List.copyOf(parts);
    }

    public static TableName of(String... parts) {
        return new TableName(Name.list(parts));
    }

    /** Stands for what a call such as {@code read_parquet('*.parquet')} reads. That call is also its form in SQL. */
    public static TableName ofFiles(String call) {
        return new TableName(List.of(FILES, new Name(call)));
    }

    public boolean isFiles() {
        return parts.size() == 2 && parts.get(0).equals(FILES);
    }

    public Name name() {
        return parts.get(parts.size() - 1);
    }

    public List<Name> qualifiers() {
        return parts.subList(0, parts.size() - 1);
    }

    public Optional<Name> schema() {
        return parts.size() > 1 ? Optional.of(parts.get(parts.size() - 2)) : Optional.empty();
    }

    /** The schema that holds it, with that one's qualifiers. */
    public TableName parent() {
        return new TableName(qualifiers());
    }

    /** A table in the schema that this names. */
    public TableName child(Name name) {
        List<Name> child = new ArrayList<>(parts);
        child.add(name);
        return new TableName(child);
    }

    /** Another name in the same schema. */
    public TableName sibling(Name name) {
        return parent().child(name);
    }

    /** For messages and reports: the schema and the name. */
    @Override
    public String toString() {
        return schema().filter(any -> !isFiles()).map(schema -> schema + ".").orElse("") + name();
    }
}

package org.incrementaljdbc.plan.spec;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.scope.Keys;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A table or view whose changes drive the refresh.
 *
 * @param watermark the one that is reported. It is also the tracker only if deleted rows are kept, or in an IMPORT
 * @param read the columns that the query needs, and those of the key
 * @param derived further columns of its mirror, with the expressions that give them
 * @param otherKeys its other enforced keys, by which a live row displaces a kept one
 * @param holdsEnumsAsText whether its mirror does
 */
public record Source(
        Relation relation,
        Tracker tracker,
        Tracker.@Nullable Watermark watermark,
        boolean keepsDeleted,
        Identity identity,
        List<Column> read,
        Map<Column, String> derived,
        List<List<Column>> otherKeys,
        boolean holdsEnumsAsText) {

    /** The name under which a mirror holds the stamp. */
    public static final Name STAMP = new Name("_incremental_stamp");

    public TableName name() {
        return relation.name();
    }

    /** The columns of its mirror. */
    public List<Column> columns() {
        return Stream.concat(read.stream(), derived.keySet().stream()).toList();
    }

    public TextColumns textColumns(Dialect dialect) {
        return TextColumns.among(dialect, holdsEnumsAsText ? read : List.of());
    }

    /** What a change log names rows by. With no key, a log that has whole rows can still name them by their values. */
    public List<Column> loggedColumns() {
        return identity.kind() == Identity.Kind.NONE && !keepsDeleted
                ? read.stream().filter(column -> column.type().isSortable()).toList()
                : identity.columns();
    }

    /** The keys that hold in what a refresh reads. A mirror has only some columns, and kept rows break any key but its own. */
    public List<List<Column>> keys() {
        return relation.keyColumns().stream()
                .filter(key -> isExact()
                        ? read.containsAll(key)
                        : identity.kind() == Identity.Kind.UNIQUE && key.equals(identity.columns()))
                .toList();
    }

    /** The same for any table that a query reads. */
    public static Keys keysAmong(List<Source> sources) {
        return new Keys(scan -> sources.stream()
                .filter(source -> source.name().equals(scan.name()))
                .findFirst()
                .map(Source::keys)
                .orElseGet(scan.relation()::keyColumns));
    }

    /** Whether every change is seen, so that a mirror is a true copy. */
    public boolean isExact() {
        return !keepsDeleted;
    }

    /** A query for those columns of the source's rows that meet the conditions. */
    public String rows(Dialect dialect, String alias, List<String> conditions) {
        String list = Stream.concat(
                        read.stream().map(column -> dialect.quote(column.name())),
                        derived.entrySet().stream()
                                .map(entry -> entry.getValue() + " AS "
                                        + dialect.quote(entry.getKey().name())))
                .collect(joining(", "));
        return "SELECT " + list + "\nFROM " + dialect.quote(name()) + " AS " + alias + SqlWriter.where(conditions);
    }
}

package org.incrementaljdbc.query;

import java.util.List;
import java.util.function.Predicate;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog says of a table or view.
 *
 * @param isTable whether its rows are stored, with row ids that can be read
 * @param keys the sets of columns that the engine keeps unique, NULLs included; the primary key first
 * @param viewText the SELECT of a view whose own sources give the same rows when read directly
 * @param rowVersions whether the engine shows which transaction wrote each row
 * @param identity changes when the name comes to mean another object
 * @param storage changes when rows may have changed with their versions  not showing it
 * @param types changes when values come to read or sort differently, as with a renamed enum label or another collation
 */
public record Relation(
        TableName name,
        boolean isTable,
        List<Column> columns,
        List<List<Name>> keys,
        boolean hasPrimaryKey,
        @Nullable String viewText,
        boolean rowVersions,
        String identity,
        String storage,
        String types) {

    /** The name of a relation that is only a query. */
    public static final Name QUERY = new Name("_incremental_select");

    public static Relation ofQuery(TableName schema, String select, List<Column> columns) {
        return new Relation(schema.child(QUERY), false, columns, List.of(), false, select, false, select, "", "");
    }

    public boolean isQuery() {
        return name.name().equals(QUERY);
    }

    /** As an item of FROM, which needs an alias. */
    public String item(LexicalRules rules) {
        return isQuery() ? "(" + viewText + "\n)" : rules.quote(name);
    }

    /** The same with only some of its keys. */
    public Relation withKeys(Predicate<List<Name>> stays) {
        return new Relation(
                name,
                isTable,
                columns,
                keys.stream().filter(stays).toList(),
                hasPrimaryKey && stays.test(keys.get(0)),
                viewText,
                rowVersions,
                identity,
                storage,
                types);
    }

    /** The same, told apart from its namesake elsewhere: each text is added to {@code identity} or to {@code storage}. */
    public Relation marked(String moreIdentity, String moreStorage) {
        return new Relation(
                name,
                isTable,
                columns,
                keys,
                hasPrimaryKey,
                viewText,
                rowVersions,
                identity + moreIdentity,
                storage + moreStorage,
                types);
    }

    /** A value for {@code storage} that also shows which files of the table have replaced earlier ones. */
    public static String storage(List<String> files, String digest) {
        return String.join(",", files) + "/" + digest;
    }

    /** Whether it, or a partition, is known to have been truncated or rewritten since it had that storage. */
    public boolean hasNewFileSince(String earlier) {
        return earlier.contains("/") && storage.contains("/") && !files(earlier).containsAll(files(storage));
    }

    private static List<String> files(String storage) {
        return List.of(storage.substring(0, storage.indexOf('/')).split(",", -1));
    }

    public List<List<Column>> keyColumns() {
        return keys.stream()
                .map(key -> key.stream()
                        .map(name -> columns.get(Column.names(columns).indexOf(name)))
                        .toList())
                .toList();
    }
}

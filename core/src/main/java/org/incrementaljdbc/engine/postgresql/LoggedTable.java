package org.incrementaljdbc.engine.postgresql;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog says of a source and of its change log.
 *
 * @param tree the object ids of the source and of its partitions or heirs, with commas between them
 * @param rows an estimate from the present size of the tree, so that it holds for rows loaded since the last ANALYZE
 * @param standsAlone whether it is outside any hierarchy, so that every write to it fires its statement triggers
 * @param function the name that its trigger function has or would get
 * @param triggers for the tables of the tree, each distinct list of that function's enabled triggers
 * @param version changes with all that could let a write go by unlogged, even if it was changed back
 */
record LoggedTable(
        TableName name,
        String oid,
        String tree,
        long rows,
        boolean stored,
        boolean secured,
        boolean distributed,
        boolean standsAlone,
        Rights rights,
        List<Attribute> attributes,
        TableName function,
        List<String> triggers,
        String version,
        @Nullable Log log) {

    /**
     * @param role the one that looked
     * @param owns whether that role owns the whole tree
     * @param hasOwnersRole whether it has the rights of those who do
     * @param ownerMayCreate whether the source's owner may create objects in the source's schema
     */
    record Rights(Name role, Name owner, boolean owns, boolean hasOwnersRole, boolean ownerMayCreate) {}

    /**
     * @param body that of the trigger function
     * @param version changes when the table or the function is altered
     */
    record Log(TableName table, String oid, String flagOid, String body, String version, List<String> columns) {
        /** A sequence that is set once the log has stopped taking writes. No rollback unsets it. */
        TableName stopFlag() {
            return stopFlag(table);
        }

        static TableName stopFlag(TableName log) {
            return log.sibling(new Name(log.name().text() + "_stop"));
        }
    }

    /**
     * A column of the source.
     *
     * @param builtIn the built-in type that holds its values; null if they are logged as text, which ties down no user's type
     * @param type how a cast spells its type, or its domain's base type
     * @param packable whether its logged values can be the elements of an array
     * @param width the most that a value takes in a row of the log
     */
    record Attribute(
            Name name,
            int number,
            String typeOid,
            @Nullable String builtIn,
            String type,
            @Nullable String collation,
            int width,
            boolean virtual,
            boolean packable) {
        String logColumn() {
            return "c" + number + "_" + typeOid;
        }

        String packedColumn() {
            return logColumn() + "s";
        }
    }

    /** The attributes that the source's reader needs, in its order. */
    List<Attribute> read(Source source) {
        return Column.names(source.read()).stream()
                .flatMap(name -> attributes.stream().filter(each -> each.name().equals(name)))
                .toList();
    }

    /** Those that the log has now. */
    List<Attribute> logged() {
        return attributes.stream()
                .filter(each -> log != null && log.columns().contains(each.logColumn()))
                .toList();
    }

    /** Those that it must have to serve this reader too. */
    List<Attribute> loggedWith(Source source) {
        List<Attribute> logged = logged();
        List<Attribute> read = read(source);
        return attributes.stream()
                .filter(each -> logged.contains(each) || read.contains(each))
                .toList();
    }

    Optional<Log> installed() {
        return Optional.ofNullable(log);
    }
}

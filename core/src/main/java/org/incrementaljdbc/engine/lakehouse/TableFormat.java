package org.incrementaljdbc.engine.lakehouse;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** How one engine lists, describes and writes its tables. */
public interface TableFormat {
    /**
     * What shows whose a table is.
     *
     * @param identity what a new table of the same name would not share; empty if it has nothing of the kind yet
     * @param isOurs whether a run of ours made it
     */
    record Identity(String identity, boolean isOurs) {}

    ExistingTables list(Session session, Helpers helpers);

    Identity identify(Session session, TableName table);

    /** As {@code Tables.fingerprint}. */
    Optional<String> fingerprint(Session session, Relation source, String last);

    /** As {@code TableVersions.now}. It fails for a table of another format. */
    List<String> versions(Session session, List<TableName> tables);

    /** About how many rows it has, by its metadata. It fails likewise. */
    long rows(Session session, TableName table);

    /** The statement that gives a table an identity, if it has none. */
    Optional<String> identifying(Session session, TableName table, String run);

    /** The statement that takes it away again. */
    Optional<String> disowning(TableName table);

    /** Refuses unless the family's tables are, or can be, in this format. */
    void requireFormat(Session session, ExistingTables family);

    /** What stands between the state table's name and AS. */
    String stateProperties();

    /** The statements that merge a table's small files and delete its old ones. */
    List<String> compacting(TableName table);

    /** Gives a table a query's columns and rows in one commit. Its history, comments and properties stay. */
    void replace(Session session, TableName table, String query, Consumer<String> write);

    /** Runs a statement, and returns how many rows it wrote if the engine says. */
    long write(Session session, String sql);

    /** Whether a statement failed because another committed first. */
    boolean isConflict(DatabaseFailure failure);

    /** The server's clock, in milliseconds. */
    String now();

    /** An expression that fails the statement with this literal as its message. */
    String failing(String message);
}

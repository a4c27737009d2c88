package org.incrementaljdbc.engine.lakehouse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** How one engine takes tables back to where they stood, and makes sure that a run which lost its lease writes no more. */
public interface Versions {
    /**
     * Where a family stood just before its lease was taken.
     *
     * @param isLarge whether it matters which of its files are read
     */
    record Start(Journal journal, boolean isLarge) {}

    Start start(Session session, ExistingTables family);

    /** The session settings under which a journal's writes, and those that undo them, must run. */
    Map<String, String> settingsFor(Journal journal);

    /** Whether running statements are listed. If not, a holder renews its lease from another thread during a long one. */
    boolean listsStatements();

    /** Whether a statement of the holder's is running, or ended after both {@code expires} and a grace period ago. */
    boolean isActive(Session session, TableName state, String holder, String login, long expires, long grace);

    /** The statements that make every write to the family fail that is still under way. */
    List<String> abortingWrites(Session session, ExistingTables family);

    /**
     * Whether the holder's writes are in the table. Refuses if going back is impossible, or would take away what someone
     * else has written since.
     *
     * @param entry what the journal has for the table
     * @param expires the last moment at which the holder could start a write
     */
    boolean holderWrote(Session session, ExistingTables family, TableName table, long entry, long expires);

    /** The statement that takes the table back, unless it is there already. */
    Optional<String> rewinding(Session session, TableName table, long entry);

    /** Whether that failed because the old version is no longer kept, where {@link #holderWrote} cannot tell. */
    default boolean isExpired(DatabaseFailure failure) {
        return false;
    }
}

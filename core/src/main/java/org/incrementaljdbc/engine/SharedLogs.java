package org.incrementaljdbc.engine;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Logs of row images, one for each source, that all its readers share. They never fail a write, so a source gets one with no
 * option asking for it. A table registers with a log by {@link #install}, and can rely on it once that is committed.
 */
public interface SharedLogs extends ChangeLogs {
    @Override
    default boolean hasImages() {
        return true;
    }

    /** Looks at these sources together, so that later questions about them cost no round trip. */
    void lookAt(List<Source> sources, boolean writes);

    /** Whether the log keeps its entries until the table has read them. */
    boolean isRegistered(Source source);

    /** Registers the table with the source's log, at the position that it had under its former name. */
    void inherit(Source source, TableName former);

    /** Notes that the table has read the log as far as it was looked at, and deletes what no reader needs any more. */
    void advance(Source source);

    /** The tables of these sources' logs, each with the position up to which it was looked at. */
    Map<TableName, String> positions(List<Source> sources);

    /** The name that the source's log has or would get. */
    Name name(Source source);

    /** The role under which the source was looked at. */
    Name role(Source source);

    /** Starts off a short transaction that only installs or drops logs, under the role if one is given. */
    void beginAside(@Nullable Name role);

    /** The names of the logs that {@link #removeAllBut} left with no reader. They take no writes, and are still to be dropped. */
    Set<String> retired();

    /** Takes the table off those of these logs that it has never read. */
    void withdraw(Set<String> logs);

    /** Drops those of these logs that have no reader, unless that would take waiting. */
    void dropRetired(Set<String> logs);

    @Override
    default boolean servesUnasked() {
        return true;
    }
}

package org.incrementaljdbc.engine.spark;

import static java.util.Objects.requireNonNullElse;
import static org.incrementaljdbc.engine.spark.SparkCatalog.RULES;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.incrementaljdbc.engine.lakehouse.ExistingTables;
import org.incrementaljdbc.engine.lakehouse.Journal;
import org.incrementaljdbc.engine.lakehouse.Versions;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/**
 * A journal holds one random number, which each of the run's Delta commits carries. So no table's version is read unless
 * the run fails. Spark lists no statements, but a commit to a table's metadata fails every write that began before it.
 */
final class Commits implements Versions {
    private static final Pattern KEEPS_ROWS =
            Pattern.compile("OPTIMIZE|REORG|VACUUM \\w+|(UN)?SET TBLPROPERTIES|UPGRADE PROTOCOL|CLUSTER BY");

    private record Commit(long version, String operation, String tag) {}

    @Override
    public Start start(Session session, ExistingTables family) {
        long tag = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        SortedMap<String, Long> entries = new TreeMap<>();
        family.members().forEach(member -> entries.put(member, tag));
        return new Start(new Journal(entries), true);
    }

    @Override
    public Map<String, String> settingsFor(Journal journal) {
        return journal.entries().values().stream()
                .findFirst()
                .map(entry -> Map.of(SparkSettings.COMMIT_TAG, tag(entry)))
                .orElse(Map.of());
    }

    private static String tag(long entry) {
        return "incremental-jdbc-" + entry;
    }

    @Override
    public boolean listsStatements() {
        return false;
    }

    @Override
    public boolean isActive(Session session, TableName state, String holder, String login, long expires, long grace) {
        return false;
    }

    /** The value must be new: Delta lets a write pass a commit that leaves the metadata as it was. */
    @Override
    public List<String> abortingWrites(Session session, ExistingTables family) {
        return family.members().stream()
                .map(family::named)
                .filter(table -> Description.of(session, table).isDelta())
                .map(table -> Delta.setting(
                        table, Delta.INTERRUPTION, UUID.randomUUID().toString()))
                .toList();
    }

    @Override
    public boolean holderWrote(Session session, ExistingTables family, TableName table, long entry, long expires) {
        List<Commit> since =
                Description.of(session, table).isDelta() ? sinceFirstWrite(session, table, entry) : List.of();
        if (since.stream().anyMatch(commit -> !commit.tag().equals(tag(entry)))) {
            throw family.cannotUndo("someone else has written to " + table + " since");
        }
        return !since.isEmpty();
    }

    @Override
    public Optional<String> rewinding(Session session, TableName table, long entry) {
        return sinceFirstWrite(session, table, entry).stream()
                .findFirst()
                .map(first ->
                        "RESTORE TABLE %s TO VERSION AS OF %d".formatted(RULES.quote(table), first.version() - 1));
    }

    @Override
    public boolean isExpired(DatabaseFailure failure) {
        return failure.text().contains("Not all files from version")
                || Conditions.isAny(failure, "DELTA_(CANNOT_RESTORE_TABLE_VERSION|VERSION_NOT_FOUND)");
    }

    /** The commits that change rows, from the run's first on and oldest first. None if its writes are undone already. */
    private static List<Commit> sinceFirstWrite(Session session, TableName table, long entry) {
        List<Commit> commits = session
                .query(
                        "DESCRIBE HISTORY " + RULES.quote(table),
                        row -> new Commit(
                                row.getLong("version"),
                                requireNonNullElse(row.getString("operation"), ""),
                                requireNonNullElse(row.getString("userMetadata"), "")))
                .stream()
                .filter(commit -> !KEEPS_ROWS.matcher(commit.operation()).matches())
                .sorted(Comparator.comparingLong(Commit::version))
                .dropWhile(commit -> !commit.tag().equals(tag(entry)))
                .toList();
        boolean restored = commits.stream()
                .anyMatch(commit ->
                        commit.operation().equals("RESTORE") && commit.tag().equals(tag(entry)));
        return restored ? List.of() : commits;
    }
}

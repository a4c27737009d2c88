package org.incrementaljdbc.engine.spark;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.incrementaljdbc.engine.spark.SparkCatalog.RULES;

import java.util.List;
import java.util.regex.Pattern;
import org.incrementaljdbc.engine.ChangeLogs;
import org.incrementaljdbc.plan.Feed;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads Delta's change data feed. A position is a version of the source with the time of its commit, which a new table
 * of the same name does not share. Nothing is installed or drained.
 */
record ChangeFeeds(Session session) implements ChangeLogs {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeFeeds.class);

    /** Any other commit, such as a REPLACE or a renamed column, may change what a SELECT reads and leave the feed empty. */
    private static final Pattern FEEDS_ALL_IT_CHANGES = Pattern.compile(
            "WRITE|STREAMING UPDATE|UPDATE|DELETE|MERGE"
                    + "|TRUNCATE|OPTIMIZE|REORG|VACUUM \\w+|(UN)?SET TBLPROPERTIES|(ADD|DROP) CONSTRAINT|ADD COLUMNS|CLUSTER BY");

    /** Most refreshes find their position among this many commits, and so need one look at the history. */
    private static final int USUAL_COMMITS = 16;

    private record Commit(long version, String position, String operation) {}

    /** Turning the feed on is left to the user: it fails the writes under way, and shuts out older writers for good. */
    @Override
    public Look look(Source source, @Nullable String position) {
        Description table = Description.of(session, source.name());
        if (!table.isDelta()) {
            return new Look.Impossible(
                    "it is not a Delta table. List the Delta tables that it reads, or use tracking = 'compare'");
        } else if (!table.property("delta.enableChangeDataFeed").equalsIgnoreCase("true")) {
            return new Look.Impossible(
                    "its change data feed is off. Run ALTER TABLE %s SET TBLPROPERTIES (delta.enableChangeDataFeed = true), or use tracking = 'compare'"
                            .formatted(RULES.quote(source.name())));
        }
        List<Commit> commits = since(source.name(), position);
        return new Look.Present(
                position == null ? Feed.NONE : feed(source, commits, position),
                commits.get(0).position());
    }

    /** The position of a table as it is now. */
    static String latest(Session session, TableName table) {
        return new ChangeFeeds(session).history(table, 1).get(0).position();
    }

    /** Newest first, and back to the position's version if the history reaches that far. */
    private List<Commit> since(TableName table, @Nullable String position) {
        if (position == null) {
            return history(table, 1);
        }
        long version = Long.parseLong(position.substring(0, position.indexOf('@')));
        List<Commit> recent = history(table, USUAL_COMMITS);
        long needed = recent.get(0).version() - version + 1;
        return needed <= USUAL_COMMITS ? recent : history(table, needed + USUAL_COMMITS);
    }

    private List<Commit> history(TableName table, long commits) {
        return session.query("DESCRIBE HISTORY " + RULES.quote(table) + " LIMIT " + commits, row -> {
            long version = row.getLong("version");
            return new Commit(
                    version,
                    version + "@" + row.getString("timestamp"),
                    requireNonNullElse(row.getString("operation"), ""));
        });
    }

    private Feed feed(Source source, List<Commit> commits, String position) {
        int known = commits.stream().map(Commit::position).toList().indexOf(position);
        if (known < 0
                || !commits.stream()
                        .limit(known)
                        .allMatch(commit ->
                                FEEDS_ALL_IT_CHANGES.matcher(commit.operation()).matches())) {
            return Feed.NONE;
        }
        String changes = "table_changes(%s, %d, %d)"
                .formatted(
                        RULES.literal(RULES.quote(source.name())),
                        commits.get(known).version() + 1,
                        commits.get(0).version());
        List<Column> key = source.loggedColumns();
        String columns = key.stream().map(column -> RULES.quote(column.name())).collect(joining(", "));
        Feed written =
                key.isEmpty() ? Feed.NONE : new Feed.Keys("SELECT DISTINCT " + columns + " FROM " + changes, List.of());
        if (known == 0) {
            return new Feed.Empty(written);
        }
        try {
            // The history does not show whether VACUUM has taken a file, or the feed was off for a while. Reading it
            // does.
            String count = "SELECT count(_change_type) FROM " + changes;
            return session.first(count, row -> row.getLong(1)).orElseThrow() == 0 ? new Feed.Empty(written) : written;
        } catch (DatabaseFailure failure) {
            LOG.debug("the change data feed cannot be read", failure);
            return Feed.NONE;
        }
    }

    @Override
    public boolean servesUnasked() {
        return true;
    }

    @Override
    public void install(Source source) {
        throw new IllegalStateException("a feed is never missing");
    }

    @Override
    public void removeAllBut(List<Source> kept) {}
}

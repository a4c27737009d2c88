package org.incrementaljdbc.lag;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.incrementaljdbc.pipeline.TableDirectory;
import org.incrementaljdbc.syntax.Lexer;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.TableReferences;
import org.jspecify.annotations.Nullable;

/**
 * What one look at the catalog showed a connection. It learns the rest as queries need it: each schema's names, each view's
 * tables, and each incremental table's lag, all once.
 */
final class KnownTables {
    static final Duration SHORTEST_LIFE = Duration.ofSeconds(10);
    private static final Duration LONGEST_LIFE = Duration.ofMinutes(5);

    /** Where asking is slow it is done less often, so that it takes about half a percent of the time. */
    private static final int LIFE_PER_COST = 200;

    private static final int MOST_TEXTS = 256;
    private static final int LONGEST_TEXT = 4096;

    private final @Nullable TableDirectory directory;
    private final long generation;
    private final long taken;
    private final Map<TableName, WatchedTable> watched = new HashMap<>();
    private final Map<String, List<WatchedTable>> byText = new ConcurrentHashMap<>();

    /** For tools that write values and comments into each query, so that no text comes twice. */
    private final Map<Long, List<WatchedTable>> byShape = new ConcurrentHashMap<>();

    private volatile long life = SHORTEST_LIFE.toNanos();
    private volatile @Nullable List<TableName> path;
    private long cost;

    /** @param directory null if there is no incremental table, or no way to tell */
    KnownTables(@Nullable TableDirectory directory, long generation, long taken) {
        this.directory = directory;
        this.generation = generation;
        this.taken = taken;
        spent(taken);
    }

    boolean isCurrent(long currentGeneration, long now) {
        return generation == currentGeneration && now - taken < life;
    }

    boolean isBlank() {
        return directory == null;
    }

    /** Whether the query is known to need nothing. Safe from any thread. */
    boolean isQuiet(String sql, LexicalRules rules, long now) {
        if (directory == null) {
            return true;
        }
        List<WatchedTable> tables = sql.length() > LONGEST_TEXT ? null : byText.get(sql);
        tables = tables == null ? byShape.get(new Lexer(sql, rules).shape()) : tables;
        if (tables == null) {
            return false;
        }
        for (WatchedTable table : tables) {
            if (table.isDue(now)) {
                return false;
            }
        }
        return true;
    }

    /** The tables with a lag that a query reads, itself or through views. */
    List<WatchedTable> readBy(String sql, LexicalRules rules) {
        long shape = new Lexer(sql, rules).shape();
        List<WatchedTable> tables = byShape.get(shape);
        if (tables == null) {
            tables = directory == null ? List.of() : find(directory, TableReferences.in(sql, rules));
            if (byShape.size() >= MOST_TEXTS) {
                forgetTexts();
            }
            byShape.put(shape, tables);
            if (sql.length() <= LONGEST_TEXT) {
                byText.put(sql, tables);
            }
        }
        return tables;
    }

    private List<WatchedTable> find(TableDirectory known, List<TableName> names) {
        if (names.isEmpty()) {
            return List.of();
        }
        long start = System.nanoTime();
        List<TableName> schemas = Optional.ofNullable(path).orElseGet(known.inventory()::path);
        path = schemas;
        List<WatchedTable> found = new ArrayList<>();
        for (TableName table : known.inputs(names, schemas).upstream()) {
            known.member(table)
                    .filter(member -> member.exists() && member.targetLag().isPresent())
                    .ifPresent(member ->
                            found.add(watched.computeIfAbsent(table, any -> new WatchedTable(known, member))));
        }
        spent(start);
        return found.isEmpty() ? List.of() : found;
    }

    /** The session's search path may have changed. */
    void forgetPath() {
        path = null;
        forgetTexts();
    }

    private void forgetTexts() {
        byText.clear();
        byShape.clear();
    }

    /** A statement of ours may have refreshed them. */
    void forgetVerdicts() {
        watched.values().forEach(WatchedTable::forgetVerdict);
    }

    private void spent(long since) {
        cost = Math.max(cost, System.nanoTime() - since);
        life = Math.max(SHORTEST_LIFE.toNanos(), Math.min(LONGEST_LIFE.toNanos(), cost * LIFE_PER_COST));
    }
}

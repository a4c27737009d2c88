package org.incrementaljdbc.workload;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * TPC-H tables, and the application that writes to them.
 *
 * <p>Stamps come from a simulated clock. A round lasts 0.1% of the loaded history, so when it writes 0.1% of the rows,
 * a three-day lookback holds 3% of them however many rounds have passed.
 */
public final class Sources {
    private static final long ROUND_SECONDS = Generator.HISTORY.toSeconds() / 1000;
    private static final long ABOVE_LOADED_KEYS = 1_000_000_000;
    private static final long SCATTERING_PRIME = 7919;
    private static final DateTimeFormatter LITERAL =
            DateTimeFormatter.ofPattern("'TIMESTAMP '''uuuu-MM-dd HH:mm:ss''", Locale.ROOT);

    private final Sandbox sandbox;
    private long rounds;
    private long slices;

    public Sources(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** Loads the tables in TPC-H's proportions, and indexes their keys, foreign keys and stamps. */
    public void load(long orders, Table... tables) throws SQLException {
        Generator generator = new Generator(orders);
        Engine engine = sandbox.engine();
        for (Table table : tables) {
            String name = table.sqlName();
            String columns = table.columns().stream()
                    .map(column -> column.getColumnName() + " " + Generator.sqlType(column) + " NOT NULL")
                    .collect(joining(", "));
            sandbox.execute("CREATE TABLE %s (%s, updated_at timestamp NOT NULL)".formatted(name, columns));
            engine.bulkLoad(sandbox.connection(), name, generator.rows(table));
            sandbox.transact(engine.addPrimaryKey(name, table.primaryKey));
            sandbox.transact(engine.createIndex(name, "updated_at"));
            for (String foreignKey : table.foreignKeys) {
                sandbox.transact(engine.createIndex(name, foreignKey));
            }
        }
        engine.settle(sandbox);
    }

    public static String literal(LocalDateTime time) {
        return LITERAL.format(time);
    }

    /** No row is stamped later. */
    public LocalDateTime now() {
        return Generator.HISTORY_END.plusSeconds(rounds * ROUND_SECONDS);
    }

    /** The last round's rows are stamped later, and no others. */
    public LocalDateTime lastRoundStart() {
        return now().minusSeconds(ROUND_SECONDS);
    }

    /** Plays one round, and returns how many rows it wrote. They are spread evenly over each table's keys. */
    public long apply(Change change) throws SQLException {
        if (change.kinds().isEmpty()) {
            return 0;
        }
        rounds++;
        long written = 0;
        for (Change.Kind kind : change.kinds()) {
            long remainder = ++slices * SCATTERING_PRIME % change.stride();
            for (Table table : change.tables()) {
                // Loaded keys only: one round's new keys share a remainder, and would swell its slice.
                String slice = "%1$s %% %2$s = %3$s AND %1$s < %4$s"
                        .formatted(table.leadingKey(), change.stride(), remainder, ABOVE_LOADED_KEYS);
                written += sandbox.execute(statement(kind, table, slice));
            }
        }
        return written;
    }

    private String statement(Change.Kind kind, Table table, String slice) {
        String name = table.sqlName();
        String key = table.leadingKey();
        String stamp = sandbox.engine().plusSeconds(literal(lastRoundStart()), "1 + " + key + " % " + ROUND_SECONDS);
        return switch (kind) {
            case INSERT ->
                "INSERT INTO %s SELECT %s, %s FROM %s WHERE %s"
                        .formatted(name, copyUnderNewKey(table), stamp, name, slice);
            case UPDATE -> "UPDATE %s SET %s, updated_at = %s WHERE %s".formatted(name, table.update, stamp, slice);
            case DELETE -> "DELETE FROM %s WHERE %s".formatted(name, slice);
        };
    }

    private String copyUnderNewKey(Table table) {
        return table.columns().stream()
                .map(TpchColumn::getColumnName)
                .map(column -> column.equals(table.leadingKey()) ? column + " + " + rounds * ABOVE_LOADED_KEYS : column)
                .collect(joining(", "));
    }
}

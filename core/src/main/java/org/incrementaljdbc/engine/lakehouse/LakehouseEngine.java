package org.incrementaljdbc.engine.lakehouse;

import java.sql.Connection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.BiFunction;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.lakehouse.LakehouseDialect;
import org.incrementaljdbc.dialect.lakehouse.WorkTableReader;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.TableVersions;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** An engine that commits each statement, and keeps the earlier versions of its tables. */
public abstract class LakehouseEngine implements Engine {
    private final Session session;
    private final Settings settings;
    private final LakehouseDialect dialect;
    private final LakehouseTables tables;
    private final TableVersions tableVersions;

    /** {@code dialects} makes the dialect of a run from its name. */
    protected LakehouseEngine(
            Session session,
            Settings settings,
            TableFormat format,
            Versions versions,
            BiFunction<String, WorkTableReader, LakehouseDialect> dialects) {
        this.session = session;
        this.settings = settings;
        String run = UUID.randomUUID().toString().replace("-", "").substring(0, 12);
        CachingWorkTableReader workTables = new CachingWorkTableReader(session);
        dialect = dialects.apply(run, workTables);
        LakehouseContext lake = new LakehouseContext(session, dialect, format, versions, run);
        tableVersions = new LakehouseVersions(lake);
        tables = new LakehouseTables(lake, settings, workTables, this::catalog);
    }

    /** Whether an expression failed on a value. */
    protected abstract boolean isBadData(DatabaseFailure failure);

    /** The offset in a failure's SQL of a line, counted from 1, and a column, counted from 0. */
    protected static OptionalInt offset(DatabaseFailure failure, int line, int column) {
        int lineStart = 0;
        for (int passed = 1; passed < line; passed++) {
            lineStart = failure.sql().indexOf('\n', lineStart) + 1;
        }
        return OptionalInt.of(lineStart + column);
    }

    protected final Session session() {
        return session;
    }

    protected final Settings sessionSettings() {
        return settings;
    }

    @Override
    public final Dialect dialect() {
        return dialect;
    }

    @Override
    public final Tables tables() {
        return tables;
    }

    @Override
    public final Optional<TableVersions> tableVersions() {
        return Optional.of(tableVersions);
    }

    @Override
    public final Map<String, String> settings(TableName table) {
        return settings.ofCaller();
    }

    @Override
    public final Transaction begin(TableName table) {
        if (!session.ask(Connection::getAutoCommit)) {
            throw Problem.NEEDS_AUTO_COMMIT.with();
        }
        return tables.begin();
    }

    @Override
    public final Failure classify(DatabaseFailure failure) {
        if (Lease.asksToTryAgain(failure)) {
            return Failure.BUSY;
        }
        return isBadData(failure) ? Failure.BAD_DATA : Failure.FINAL;
    }
}

package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.engine.CachingCatalog;
import org.incrementaljdbc.engine.ChangeLogs;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** MariaDB 10.11 and MySQL 8, and later. */
public final class MySqlEngine implements Engine {
    private static final Pattern NEAR = Pattern.compile("(?s) near '(.+)' at line (\\d+)$");
    private static final String BUSY =
            "another session is creating, changing or dropping it. Try again in a new transaction";

    /** Under these a string literal does not mean what the lexer takes it to. */
    private static final List<String> UNREADABLE_MODES =
            List.of("NO_BACKSLASH_ESCAPES", "EMPTY_STRING_IS_NULL", "ORACLE", "MSSQL");

    private final Session session;
    private final MySqlDialect dialect;
    private final Caller caller;
    private final Map<TableName, TableName> madeIn = new HashMap<>();
    private @Nullable MySqlTransaction transaction;
    private boolean own;

    public MySqlEngine(Session session) {
        this.session = session;
        caller = Caller.of(session);
        dialect = new MySqlDialect(caller.requiresKeys(), new Replication(session)::requiresPrimaryKeys);
        for (String mode : caller.variable(Caller.SQL_MODE).split(",", -1)) {
            if (UNREADABLE_MODES.contains(mode)) {
                throw Problem.UNSUPPORTED_SETTING.with("the sql_mode " + mode, "it changes how SQL is read");
            }
        }
    }

    static DatabaseFailure busy() {
        return new DatabaseFailure(new SQLException(BUSY, "40001"), "");
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public Catalog catalog() {
        MySqlTransaction current = requireNonNull(transaction);
        return new CachingCatalog(
                new MySqlCatalog(session, dialect, caller.isMariaDb(), current.variables(), current.helpers()));
    }

    @Override
    public Clock clock() {
        return caller.clock();
    }

    @Override
    public Inventory inventory() {
        return new MySqlInventory(session);
    }

    @Override
    public Tables tables() {
        return new MySqlTables(
                session,
                caller,
                madeIn,
                () -> requireNonNull(transaction).ddl(),
                () -> requireNonNull(transaction).indexes());
    }

    @Override
    public ChangeLogs changeLogs(Helpers helpers, Transaction current) {
        return new MySqlChangeLogs(session, dialect, caller, (MySqlTransaction) current);
    }

    /** The table's own database is stored as nothing, since a dump may be restored under any name. */
    @Override
    public Map<String, String> settings(TableName table) {
        Map<String, String> settings = new TreeMap<>(caller.variables());
        settings.keySet().retainAll(Caller.PINNED);
        String database = requireNonNullElse(caller.database(), "");
        settings.put(Transaction.SEARCH_PATH, database.equals(Schema.of(table)) ? "" : database);
        return settings;
    }

    @Override
    public Transaction begin(TableName table) {
        own |= (transaction != null && transaction.mustBeOwn())
                || (!caller.hasBegun() && session.ask(Connection::getAutoCommit));
        Helpers helpers = tables().place(new Helpers(table, dialect.rules()), null);
        transaction = new MySqlTransaction(session, dialect, caller, helpers, own);
        return transaction;
    }

    @Override
    public Failure classify(DatabaseFailure failure) {

        if (failure.text().equals(BUSY)) {
            return Failure.BUSY;
        } else if (ServerError.DEADLOCK.is(failure)
                || (failure.exception().getErrorCode() == 0
                        && failure.sqlState().equals("40001"))
                || ServerError.TABLE_REDEFINED.is(failure)
                || (ServerError.NO_SUCH_TABLE.is(failure) && failure.sql().endsWith(" FOR UPDATE"))) {
            return Failure.RACE;
        }
        return failure.sqlState().matches("2[12]...") ? Failure.BAD_DATA : Failure.FINAL;
    }

    /** A syntax error quotes the text from the mistake on, and gives its line. */
    @Override
    public OptionalInt offsetOf(DatabaseFailure failure) {
        Matcher near = NEAR.matcher(failure.text());
        if (!near.find()) {
            return OptionalInt.empty();
        }
        int lineStart = 0;
        for (int line = 1; line < Integer.parseInt(near.group(2)); line++) {
            lineStart = failure.sql().indexOf('\n', lineStart) + 1;
        }
        int offset = failure.sql().indexOf(near.group(1).replaceFirst("\\.\\.\\.$", ""), lineStart);
        return offset < 0 ? OptionalInt.empty() : OptionalInt.of(offset);
    }

    @Override
    public boolean isInCallersTransaction() {
        return caller.hasBegun();
    }
}

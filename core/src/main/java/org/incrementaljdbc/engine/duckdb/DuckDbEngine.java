package org.incrementaljdbc.engine.duckdb;

import java.sql.Connection;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.duckdb.DuckDbDialect;
import org.incrementaljdbc.engine.CachingCatalog;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.Tables;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;

/** DuckDB 1.4 and later. */
public final class DuckDbEngine implements Engine {
    private static final Pattern CARET = Pattern.compile("(?m)^(LINE (\\d+): .*)\\n( *)\\^");

    /** The start of a message under {@code errors_as_json}. */
    private static final Pattern JSON_ERROR = Pattern.compile("^\\{\"exception_type\":\"([\\w ]+)\"");

    /** What stands before the real message if a worker thread failed before the driver asked for the result. */
    private static final Pattern LATE_ERROR = Pattern.compile(
            "^Invalid Input Error: Attempting to execute an unsuccessful or closed (pending )?query result\\s+Error: ");

    private final Session session;
    private final Dialect dialect = new DuckDbDialect();

    public DuckDbEngine(Session session) {
        this.session = session;
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public Catalog catalog() {
        return new CachingCatalog(new DuckDbCatalog(session));
    }

    @Override
    public Inventory inventory() {
        return new DuckDbInventory(session);
    }

    @Override
    public Tables tables() {
        return new DuckDbTables(session, dialect);
    }

    /** Only a new table needs the version checked: an older DuckDB can still be read by IMPORT. */
    @Override
    public Map<String, String> settings(TableName table) {
        String version = version(session);
        if (version.matches("(0|1\\.[0-3])\\..*")) {
            throw Problem.UNSUPPORTED_ENGINE.with("DuckDB " + version, "DuckDB 1.4 and later");
        }
        Map<String, String> settings = new TreeMap<>(DuckDbTransaction.current(session));
        settings.put(Transaction.SEARCH_PATH, SearchPath.of(session).relativeTo(table));
        return settings;
    }

    @Override
    public Transaction begin(TableName table) {
        return new DuckDbTransaction(session, table, !isInCallersTransaction());
    }

    /** There are no SQLSTATEs, but each message starts with its kind. */
    @Override
    public Failure classify(DatabaseFailure failure) {
        String text = JSON_ERROR
                .matcher(LATE_ERROR.matcher(failure.text()).replaceFirst(""))
                .replaceFirst("$1 Error");
        if (text.matches("(?is)TransactionContext Error.*conflict.*")) {
            return Failure.BUSY;
        }
        boolean createdMeanwhile = text.matches("(?s)Catalog Error.*already exists.*")
                && failure.sql().startsWith("CREATE TABLE");
        boolean droppedMeanwhile =
                text.matches("(?s)Catalog Error.*does not exist.*") && StateLock.isTakenBy(failure.sql());
        if (createdMeanwhile || droppedMeanwhile) {
            return Failure.RACE;
        }
        if (text.startsWith("Constraint Error: Duplicate key")) {
            return Failure.COLLISION;
        }
        return text.matches("(?s)(Conversion|Out of Range|Invalid Input) Error.*") ? Failure.BAD_DATA : Failure.FINAL;
    }

    /** The message quotes the line, perhaps shortened, with a caret under it. */
    @Override
    public OptionalInt offsetOf(DatabaseFailure failure) {
        Matcher caret = CARET.matcher(failure.text());
        if (!caret.find() || caret.group(3).length() >= caret.group(1).length()) {
            return OptionalInt.empty();
        }
        int lineStart = failure.sql()
                .lines()
                .limit(Integer.parseInt(caret.group(2)) - 1L)
                .mapToInt(line -> line.length() + 1)
                .sum();
        int offset = failure.sql()
                .indexOf(caret.group(1).substring(caret.group(3).length()).replaceFirst("\\.\\.\\.$", ""), lineStart);
        return offset < 0 ? OptionalInt.empty() : OptionalInt.of(offset);
    }

    @Override
    public boolean canEncloseStatements() {
        return !isInCallersTransaction();
    }

    @Override
    public boolean isInCallersTransaction() {
        String id = "SELECT txid_current()";
        return !session.ask(Connection::getAutoCommit) || session.strings(id).equals(session.strings(id));
    }

    /** Such as 1.4.4. JDBC's major version is always 1. */
    static String version(Session session) {
        return session.ask(connection -> connection.getMetaData().getDatabaseProductVersion())
                .replaceFirst("^v", "");
    }
}

package org.incrementaljdbc.engine.h2;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;
import java.util.OptionalInt;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.h2.H2Dialect;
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
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** H2 2.2 and later. It passes over the options that it has no means for, so that a migration for another engine runs here too. */
public final class H2Engine implements Engine {
    private static final String MISTAKE_HERE = "[*]";

    private final Session session;
    private final H2Dialect dialect;
    private @Nullable H2Transaction transaction;
    private boolean commitsCallers;

    public H2Engine(Session session) {
        this.session = session;
        dialect = new H2Dialect(session.ask(connection -> rules(connection.getMetaData())));
    }

    public static LexicalRules rules(DatabaseMetaData database) throws SQLException {
        if (!database.supportsMixedCaseQuotedIdentifiers()) {
            return LexicalRules.H2_ANY_CASE;
        }
        return database.storesUpperCaseIdentifiers()
                ? LexicalRules.H2
                : database.storesLowerCaseIdentifiers() ? LexicalRules.H2_LOWER_CASE : LexicalRules.H2_EXACT_CASE;
    }

    /** Whether the database is in this process, so that no stranger can have written to it. */
    public static boolean isEmbedded(DatabaseMetaData database) throws SQLException {
        return !database.getURL().matches("(?is)jdbc:h2:(tcp|ssl):.*");
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public Catalog catalog() {
        return new CachingCatalog(new H2Catalog(schema()));
    }

    @Override
    public Tables tables() {
        return new H2Tables(schema(), () -> requireNonNull(transaction).ddl());
    }

    @Override
    public Inventory inventory() {
        return schema();
    }

    private H2Inventory schema() {
        return new H2Inventory(session, dialect.rules());
    }

    @Override
    public Map<String, String> settings(TableName table) {
        String version = session.ask(connection -> connection.getMetaData().getDatabaseProductVersion());
        if (version.matches("(1|2\\.[01])\\..*")) {
            throw Problem.UNSUPPORTED_ENGINE.with("H2 " + version, "H2 2.2 and later");
        }
        return H2Transaction.settings(schema());
    }

    @Override
    public void expectDefinition() {
        commitsCallers = true;
    }

    @Override
    public Transaction begin(TableName table) {
        commitsCallers |= transaction != null && transaction.mustBeOwn();
        boolean own = commitsCallers || session.ask(Connection::getAutoCommit);
        transaction = new H2Transaction(schema(), new Helpers(table, dialect.rules()), own);
        return transaction;
    }

    @Override
    public ChangeLogs changeLogs(Helpers helpers, Transaction current) {
        return ChangeLogs.passedOver("H2 has no change logs");
    }

    @Override
    public Failure classify(DatabaseFailure failure) {
        String state = failure.sqlState();
        if (state.equals(H2Ddl.BUSY)
                || (state.equals(H2Ddl.LOCK_TIMEOUT) && failure.sql().contains("TEMPORARY TABLE"))) {
            return Failure.BUSY;
        } else if (state.equals("40001") || (state.startsWith("42S0") && H2Transaction.isLock(failure.sql()))) {
            return Failure.RACE;
        }
        return state.equals("23505")
                ? Failure.COLLISION
                : state.matches("22...|90053") ? Failure.BAD_DATA : Failure.FINAL;
    }

    /** A syntax error quotes the statement with a mark in it. Only what follows that, up to an escape, is as it was sent. */
    @Override
    public OptionalInt offsetOf(DatabaseFailure failure) {
        int mark = failure.text().indexOf(MISTAKE_HERE);
        if (mark < 0) {
            return OptionalInt.empty();
        }
        int offset = failure.sql()
                .lastIndexOf(
                        failure.text().substring(mark + MISTAKE_HERE.length()).split("[\"\\\\]", 2)[0]);
        return offset < 0 ? OptionalInt.empty() : OptionalInt.of(offset);
    }
}

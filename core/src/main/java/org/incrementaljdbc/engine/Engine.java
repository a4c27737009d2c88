package org.incrementaljdbc.engine;

import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.syntax.TableName;

/** One database's habits, for the length of one statement of ours. */
public interface Engine {
    /** What a failure means for the statement that met it. */
    enum Failure {
        FINAL,
        /** Another session changed things first. A fresh look will settle it. */
        RACE,
        /** Another session holds the table, and the engine does not queue. */
        BUSY,
        /** An expression failed on a value. */
        BAD_DATA,
        /** A unique index refused a row. */
        COLLISION,
        /** A value is too large for an index. */
        INDEX_OVERFLOW
    }

    Dialect dialect();

    /** A catalog that has remembered nothing yet. */
    Catalog catalog();

    Tables tables();

    Inventory inventory();

    /** The time by which a table's age is told. */
    default Clock clock() {
        return Clock.systemUTC();
    }

    /** Whether the session follows {@code LexicalRules.otherBackslashes()}. */
    default boolean hasOtherBackslashes() {
        return false;
    }

    /** The session's settings that a SELECT's rows depend on, for {@link Transaction#pin}. */
    Map<String, String> settings(TableName table);

    /** Whether the caller has a transaction open, though it may have begun that with SQL and left auto-commit on. */
    default boolean isInCallersTransaction() {
        return false;
    }

    /** Whether several statements of ours can now be made one: no transaction is open, and one could hold DDL. */
    default boolean canEncloseStatements() {
        return false;
    }

    /** Says that the statement is a CREATE, ALTER or DROP, which may commit as the engine's own do. */
    default void expectDefinition() {}

    /** Starts a transaction, or a nested one inside the caller's. */
    Transaction begin(TableName table);

    /** The change logs that serve a table. */
    default ChangeLogs changeLogs(Helpers helpers, Transaction transaction) {
        return ChangeLogs.none(
                "this engine has no change feed, and no triggers that would serve. Use tracking = 'compare'");
    }

    /** Empty if the engine, or the session as it now stands, has no short way to refresh an idle table. */
    default Optional<IdleTables> idleTables() {
        return Optional.empty();
    }

    default Optional<TableVersions> tableVersions() {
        return Optional.empty();
    }

    /** Names the database, if several connections gain from writing one table of it at once and can do so safely. */
    default Optional<String> sharedDatabase() {
        return Optional.empty();
    }

    Failure classify(DatabaseFailure failure);

    /** Where in its SQL a failure lies, if the engine says. */
    OptionalInt offsetOf(DatabaseFailure failure);
}

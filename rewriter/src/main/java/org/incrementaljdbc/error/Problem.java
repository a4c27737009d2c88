package org.incrementaljdbc.error;

/** Every error of ours, with its SQLSTATE. Each says the cause and the fix; the driver adds the table's name. */
public enum Problem {
    SYNTAX("42601", "syntax error at line %s, column %s: %s"),
    TOO_LONG("42000", "the statement is over 1 MB. Move part of the SELECT into a view"),
    TOO_DEEP("42000", "the statement is nested over 200 deep. Move part of the SELECT into a view"),
    UNKNOWN_OPTION("42601", "there is no option %s. Did you mean %s?"),
    REPEATED_OPTION("42601", "the option %s is given twice. Keep one"),
    TABLE_OPTION_ON_SOURCE("42601", "%s is an option of the table, not of a source. Move it to the table's WITH"),
    BAD_VALUE("42601", "%s cannot be %s. It takes %s"),
    CONTRADICTION("42601", "%s and %s contradict each other. Remove one"),
    NEEDS_OPTION("42601", "%1$s needs %2$s. Add that, or remove %1$s"),
    CHECK_VIOLATED("23514", "the row %s violates the check %s, which is %s. Fix the source, or change the check"),
    NO_VERSION_TIME(
            "23502",
            "the row %s has no time to place its version by. Give latest_by a value in the SELECT, as with coalesce"),
    WOULD_ERASE_HISTORY(
            "55000",
            "another strategy would erase its history. Keep it as an ordinary table with DROP … KEEP DATA, or erase it with DROP"),
    NO_VALIDITY_COLUMN(
            "55000",
            "strategy = 'history' needs the column %s, which the table lacks. Name its own columns with valid_from and valid_to, or add that one"),
    VALIDITY_COLUMN_TAKEN(
            "42701",
            "the SELECT has a column %s, which strategy = 'history' adds. Rename it, or choose another name with the option %s"),
    RENAME_ELSEWHERE("42601", "RENAME TO cannot move a table to another schema. Give the new name alone"),
    RENAME_TAKEN("42P07", "%s already exists. Drop or rename it first"),
    RENAME_NEEDS_REFRESH(
            "55000", "the helpers that hold its kept rows are out of date. Refresh it, and then rename it"),
    INPUT_GONE("55000", "it reads %s, which is gone. Put that back, or change the SELECT"),
    NOT_MICROBATCH("42601", "FROM … TO backfills only a microbatch table. Backfill this one with WHERE"),
    MODEL_NEEDS_KEY(
            "42601", "a dbt model that merges needs a key. State unique_key, or use incremental_strategy = 'append'"),
    TEMPLATE(
            "42601",
            "the dbt tag %s at line %s is not supported. Expand it first; config, ref, source, this and is_incremental() are supported"),
    HOOK(
            "42601",
            "the dbt config key %s can change what is written and is not supported. Remove it, and run any hook as a statement of its own"),
    COLUMN_COUNT(
            "42601",
            "the list after the table's name does not fit the SELECT (names: %s, columns: %s). State one name for each column"),
    UNKNOWN_COLUMN("42703", "%s names %s, which is not a column of %s. The columns are %s"),
    UNKNOWN_SOURCE("42P01", "REFRESH ON CHANGES IN names %s, which the SELECT does not read. Its sources are %s"),
    CTE_AS_SOURCE(
            "42809", "REFRESH ON CHANGES IN names %s, which is a CTE. Name the tables or views that it reads: %s"),
    AMBIGUOUS_SOURCE("42702", "%s in REFRESH ON CHANGES IN could mean %s. Use the schema or an alias"),
    REPEATED_SOURCE("42601", "REFRESH ON CHANGES IN lists %s twice with different options. List it once"),
    NEEDS_SOURCE_LIST(
            "42601",
            "the SELECT reads %s, so it is not clear which of them %s applies to. Add REFRESH ON CHANGES IN (source, ...)"),
    READS_ITSELF("42P19", "its SELECT reads the table itself. Read the sources instead"),
    CYCLE(
            "42P19",
            "the tables form a cycle, in which each reads the next: %s. Change one of their SELECTs, or a view between them"),
    STILL_READ(
            "55000",
            "it is read by %s. Drop or change what reads it first, drop it all with CASCADE, or leave an ordinary table with KEEP DATA"),
    UPSTREAM_FAILED("55000", "skipped, since it depends on %s, which failed. Put that right, and refresh again"),
    IN_TRANSACTION(
            "55000",
            "a read inside a transaction would not see a refresh. Read in auto-commit or under READ COMMITTED, or REFRESH it"),
    STATE_DAMAGED(
            "55000", "its state in %s cannot be understood. DROP … KEEP DATA, and create it again with adopt = true"),
    WATERMARK_TYPE("42804", "the watermark %s has type %s. Use a timestamp, a date or an increasing number"),
    WATERMARK_NOT_PLAIN("42601", "the watermark %s must follow from the columns of one row of %s alone"),
    NOT_INCREMENTAL(
            "42000",
            "%s needs a query that can be recomputed in part, and this one has %s. Remove either: with no options, a refresh recomputes the whole and writes the difference"),
    NO_CHANGE_LOG("42000", "tracking = 'change_log' cannot follow %s, since %s"),
    LOG_LOCKED(
            "55P03",
            "the triggers of its change log need a lock on %s, which another transaction holds. Try again once that has ended"),
    NO_KEY(
            "42601",
            "a watermark needs a key to merge on, and none follows from the SELECT. State unique_key, or use strategy = 'append', or deletes = 'apply' to compare whole rows"),
    NO_SOURCE_KEY(
            "42601",
            "the old values of changed rows in %s are needed, and it has no primary key. State source_key, or append_only = true if its rows never change"),
    REPEATED_KEY(
            "23505", "the key %s appears more than once. Fix the source, choose another unique_key, or add latest_by"),
    LOSSY_RETYPING(
            "42804",
            "the table has the value %s, which does not fit the column's new type, %s. Keep a type that holds it, or rebuild with CREATE OR REPLACE or REFRESH … FULL"),
    LOSSY_VALUE(
            "42804",
            "the value %s does not fit the table's column, and would be rounded or cut. Widen the column, or use on_schema_change = 'sync_all_columns'"),
    COLUMNS_CHANGED(
            "55000",
            "the SELECT's columns no longer match the table's: %s. Set on_schema_change, or rebuild with REFRESH … FULL or CREATE OR REPLACE"),
    KEPT_ROWS_AT_RISK(
            "55000",
            "the keys or definition of %s changed, and its kept rows cannot be carried over. REFRESH … FULL rebuilds without them"),
    WOULD_DROP_KEPT_ROWS(
            "55000",
            "%s would drop its kept rows, which the sources no longer give. To keep them, %s. To drop them, run REFRESH INCREMENTAL TABLE … FULL first, or DROP INCREMENTAL TABLE"),
    WOULD_END_KEEPING(
            "55000",
            "it has full_refresh = false, and would no longer keep deleted rows. Either %s, so that its kept rows stay, or SET (full_refresh = true) first"),
    PROTECTED_HISTORY(
            "55000",
            "%s would rebuild it, and full_refresh = false forbids that. Use ALTER INCREMENTAL TABLE … AS, or SET (full_refresh = true) first"),
    NO_SUCH_TABLE("42P01", "there is no such table. Check the name and the search path, or CREATE it"),
    NO_SCHEMA("42P01", "the schema does not exist, or none is on the search path. Create it, or name another"),
    NAME_TOO_LONG("42622", "the name is longer than the engine's limit of %s bytes. Shorten it"),
    ALREADY_EXISTS("42P07", "it already exists. Use CREATE OR REPLACE, or IF NOT EXISTS"),
    ORDINARY_TABLE("42809", "it exists as an ordinary table or view, not an incremental one. %s"),
    TABLE_GONE(
            "55000",
            "it was dropped or renamed with plain SQL. Rename it back, CREATE it again, or clean up with DROP INCREMENTAL TABLE"),
    NEWER_FORMAT("55000", "its state has format %s, which a newer driver wrote. Upgrade the driver"),
    FAILED_FOR_OWNER("55000", "its last refresh failed. Its owner sees the cause in SHOW INCREMENTAL TABLES"),
    NOT_OWNER(
            "42501",
            "permission denied: it belongs to %s, and the login %s was not granted that role. Being superuser is not enough, since the table's SQL would run with those rights"),
    ROW_SECURITY(
            "42501",
            "row security on %s %s %s. Give that role a policy of its own, such as USING (true), or BYPASSRLS"),
    OLD_SNAPSHOT("55000", "this transaction's snapshot is older than %s. Refresh in a new transaction"),
    NO_ROLES("42000", "owner names a role, and this engine has none. Remove the option"),
    NOT_BUILT("55000", "it was created WITH NO DATA, so there is nothing to backfill. Refresh it first"),
    EMPTY_RANGE("42601", "FROM %s is not before TO %s. The end is excluded, so give a later one"),
    NEW_KEY_COLUMN(
            "55000",
            "rows are now matched on %s, which the table's rows lack. Rebuild with CREATE OR REPLACE (an imported table with REFRESH … FULL), or keep the old name"),
    REDEFINED(
            "55000",
            "another session changed its definition between two batches. The finished ones are kept; refresh again"),
    STATE_LOST(
            "55000",
            "its state in %s is empty, or newer than this transaction. Try a new transaction, or DROP … KEEP DATA and create it again with adopt = true"),
    WOULD_COMMIT(
            "55000",
            "this needs DDL, which on this engine would commit the open transaction. Commit or roll back first"),
    WOULD_LOCK_SOURCES(
            "55000",
            "under REPEATABLE READ the engine would lock the source's rows, and these are too many, or cannot be copied exactly, to go round that. Refresh in auto-commit or under READ COMMITTED"),
    WOULD_BE_LOST(
            "55000", "a rebuild with other columns would lose %s. Drop that first, and create it again afterwards"),
    HALF_CHANGED(
            "55000",
            "a statement that was changing its columns or helpers stopped half-way. Rebuild with REFRESH … FULL, or keep its rows with DROP … KEEP DATA and adopt = true"),
    SHADOWED("55000", "this session's temporary table hides %s. Drop it, or use another connection"),
    READS_COPY_AND_ORIGINAL(
            "55000",
            "it was restored from another database, and cannot read both %s and %s. Make a new table for that SELECT"),
    DIFFERS_IN_CASE(
            "42P07",
            "the incremental table %s exists, whose name differs only in letter case. Use that spelling, or another name"),
    UNSUPPORTED_SETTING("55000", "it does not work under %s, since %s. Change that for this session"),
    BARE_OFFSET(
            "42000",
            "OFFSET with no limit is not supported, since the engine ignores it in a subquery. Add FETCH FIRST or LIMIT"),
    QUALIFY_UNKNOWN(
            "42601",
            "this engine does not support QUALIFY. Select the window's value in a subquery, and filter that with WHERE"),
    NO_QUALIFY(
            "42000",
            "this server does not support QUALIFY without its hypergraph optimizer. Filter a subquery on the window's value instead"),
    UNSEALED(
            "42501",
            "its stored SQL is not known to be its owner's, since %s. Check SHOW CREATE INCREMENTAL TABLE, then state it again with CREATE OR REPLACE"),
    CANNOT_SEAL(
            "42501",
            "this login may not create the view %s as %s, which shows whose the stored SQL is. Grant it CREATE VIEW and DROP on the database, and make the owner its current role if that is another account"),
    OPEN_MIRROR(
            "42501",
            "it needs a mirror of %s, which %s may not read but could read there, since a grant on a database reaches every table in it. Create the table in a database that is closed to that account and grant on the table alone, or let it read the source"),
    NEEDS_AUTO_COMMIT("55000", "this engine cannot write inside a transaction. Turn auto-commit on"),
    UNSTORABLE_TYPE("42804", "the column %s has type %s, which the engine cannot store as it is. Cast it"),
    UNTYPED_COLUMN("42804", "the column %s has no type, and the engine would not store it. Cast its NULL"),
    EMPTY_PARTITION(
            "23000",
            "the partition column %s has an empty string, which the engine would store as NULL. Give it another value"),
    SUBSTITUTED_NAME("42602", "the name %s has ${, where the engine would put a variable. Rename it, or leave it out"),
    SUBSTITUTED(
            "42000",
            "the definition has ${, where the engine puts a variable that another session may set otherwise. Write the value, or $\\{ for that text"),
    LEASE_LOST(
            "55000",
            "this run's lease on the table ran out, so it has stopped, and the next refresh undoes what it wrote. Refresh again"),
    CANNOT_UNDO(
            "55000",
            "an interrupted run cannot be undone, since %s. Once it has stopped, run UPDATE %s SET holder = NULL, and then REFRESH … FULL or DROP"),
    READ_ONLY("55000", "the connection is read-only. Use a writable one"),
    PARAMETER(
            "42601",
            "only the predicate or the times of a backfill or VERIFY can take ?, and not a value of %s. Write the value in the text"),
    NOT_FOR_IMPORT(
            "42601",
            "%s does not apply to an imported table, which takes only %s. For more, define another table over it"),
    NO_CONNECTION("42704", "there is no source connection %s. Set the property incremental.source.%1$s.url%s"),
    WHICH_CONNECTION("42704", "FROM may be left out only when there is one source connection. Name one of %s"),
    UNKNOWN_PROPERTY("42704", "there is no property %s. Did you mean %s?"),
    CANNOT_REPLICATE(
            "55000",
            "%s is in a publication and has no primary key, and its column %s has a type with no =, so its changes would stop every subscriber. Select a key that is NOT NULL, give that column a type such as jsonb or text, or leave the table out of the publication"),
    BAD_SOURCE_URL("42601", "incremental.source.%s.url %s"),
    NO_IMPORT("42000", "IMPORT cannot %s %s. It works between PostgreSQL 15 and later, DuckDB, MariaDB and MySQL"),
    NO_SUCH_SOURCE(
            "42P01", "there is no table or view %s. Check the name, and the schema or database in the source's URL"),
    IMPORTS_ANOTHER("42P07", "it already exists, and %s. Choose another name with AS, or DROP it first"),
    IMPORT_REPEATS_KEY(
            "23505",
            "its key is now (%s), which the rows that it holds repeat. Set unique_key to the old key, or use REFRESH … FULL, which drops kept rows"),
    NO_KEY_TO_MERGE(
            "42601",
            "UPDATEABLE merges on the primary key, and %s has none. Add WITH (unique_key = …), or import it VERSIONED"),
    VALUE_CANNOT_TRAVEL(
            "42804",
            "the column %s has the value %s, which the imported table cannot hold exactly, since %s. Fix the row, or IMPORT SOURCE (SELECT …) with a query that converts the column"),

    UNSUPPORTED_ENGINE("42000", "incremental tables do not work on %s. They work on %s");

    private final String sqlState;
    private final String wording;

    Problem(String sqlState, String wording) {
        this.sqlState = sqlState;
        this.wording = wording;
    }

    public String sqlState() {
        return sqlState;
    }

    public Refusal with(Object... details) {
        return new Refusal(this, wording.formatted(details));
    }
}

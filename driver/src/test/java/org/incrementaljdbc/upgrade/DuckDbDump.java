package org.incrementaljdbc.upgrade;

import java.util.ArrayList;
import java.util.List;
import org.incrementaljdbc.testing.Client;

/** EXPORT DATABASE would write a file for each table. */
final class DuckDbDump implements Dump {
    @Override
    public String write(Client db, List<String> tables) {
        List<String> statements = new ArrayList<>(db.rows("SELECT sql FROM duckdb_tables()"));
        for (String table : db.rows("SELECT table_name FROM duckdb_tables()")) {
            db.rows("SELECT coalesce('''' || replace(COLUMNS(*)::varchar, '''', '''''') || '''', 'NULL') FROM " + table)
                    .forEach(row -> statements.add("INSERT INTO " + table + " VALUES (" + row + ");"));
        }
        statements.addAll(db.rows("SELECT sql FROM duckdb_indexes()"));
        statements.add(db.value(
                "SELECT string_agg(trim(sql), chr(10) ORDER BY view_oid) FROM duckdb_views() WHERE NOT internal"));
        return String.join("\n", statements) + "\n";
    }
}

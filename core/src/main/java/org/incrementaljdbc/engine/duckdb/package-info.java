/** DuckDB, through plain JDBC. It has no roles, locks or savepoints, and any error aborts the transaction. */
@NullMarked
package org.incrementaljdbc.engine.duckdb;

import org.jspecify.annotations.NullMarked;

/** DuckDB's SQL. */
@NullMarked
package org.incrementaljdbc.dialect.duckdb;

import org.jspecify.annotations.NullMarked;

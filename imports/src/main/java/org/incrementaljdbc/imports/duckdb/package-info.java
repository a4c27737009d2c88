/** IMPORT from and into DuckDB, with streamed results and the Appender. */
@NullMarked
package org.incrementaljdbc.imports.duckdb;

import org.jspecify.annotations.NullMarked;

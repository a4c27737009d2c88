/** The promises that rest on DuckDB's own features, and its traps. */
package org.incrementaljdbc.conformance.duckdb;

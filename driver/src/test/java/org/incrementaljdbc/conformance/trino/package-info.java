/** Trino's own traps: no transactions, locks, temporary tables or keys. */
package org.incrementaljdbc.conformance.trino;

/** Trino on Iceberg, through plain JDBC. A lease stands in for a lock, and Iceberg's snapshots for a rollback. */
@NullMarked
package org.incrementaljdbc.engine.trino;

import org.jspecify.annotations.NullMarked;

/** Trino on Iceberg, through plain JDBC. Uses {@code engine.lakehouse}. */
@NullMarked
package org.incrementaljdbc.engine.trino;

import org.jspecify.annotations.NullMarked;

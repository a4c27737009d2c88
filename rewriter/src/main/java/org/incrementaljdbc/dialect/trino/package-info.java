/** Trino's SQL, for tables in Iceberg. */
@NullMarked
package org.incrementaljdbc.dialect.trino;

import org.jspecify.annotations.NullMarked;

/** The public API: a JDBC driver and a data source that wrap the real ones and add incremental tables. */
@NullMarked
package org.incrementaljdbc;

import org.jspecify.annotations.NullMarked;

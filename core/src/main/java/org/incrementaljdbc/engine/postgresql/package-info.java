/** PostgreSQL, through plain JDBC: its catalog, locks, snapshots and roles. */
@NullMarked
package org.incrementaljdbc.engine.postgresql;

import org.jspecify.annotations.NullMarked;

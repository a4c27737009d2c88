/** What engines without transactions share. A lease stands in for a lock, and a table's versions for a rollback. */
@NullMarked
package org.incrementaljdbc.engine.lakehouse;

import org.jspecify.annotations.NullMarked;

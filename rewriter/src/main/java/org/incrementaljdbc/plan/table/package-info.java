/** A whole table: its plan, its layout, and the programs that build, refresh, migrate and verify it. */
@NullMarked
package org.incrementaljdbc.plan.table;

import org.jspecify.annotations.NullMarked;

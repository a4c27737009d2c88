/** Compares recomputed rows with a table, and writes the difference. */
@NullMarked
package org.incrementaljdbc.plan.write;

import org.jspecify.annotations.NullMarked;

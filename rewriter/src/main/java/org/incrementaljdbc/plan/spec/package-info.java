/**
 * Decides how one table is kept: its sources and their trackers, its key and write policy, and its route from changes
 * to rows. Uses {@code query} and {@code plan.scope}. Every mistake in a definition is found here, before any write.
 */
@NullMarked
package org.incrementaljdbc.plan.spec;

import org.jspecify.annotations.NullMarked;

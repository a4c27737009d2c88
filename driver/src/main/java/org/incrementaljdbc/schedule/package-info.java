/** Decides when to refresh tables so that they stay within their lag, for a process that does so in the background. */
@NullMarked
package org.incrementaljdbc.schedule;

import org.jspecify.annotations.NullMarked;

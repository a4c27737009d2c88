/** Runs our statements: lock, observe, run the plan's steps, report. */
@NullMarked
package org.incrementaljdbc.refresh;

import org.jspecify.annotations.NullMarked;

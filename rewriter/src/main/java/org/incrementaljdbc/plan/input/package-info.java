/** Finds the changes in a source: from its log, or by comparing it with its mirror. */
@NullMarked
package org.incrementaljdbc.plan.input;

import org.jspecify.annotations.NullMarked;

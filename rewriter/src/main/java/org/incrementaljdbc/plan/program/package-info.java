/** Programs: what a refresh is to do, as plain data that an executor runs or lists. */
@NullMarked
package org.incrementaljdbc.plan.program;

import org.jspecify.annotations.NullMarked;

/** What is remembered of each table between refreshes, in a one-row table beside it. Uses {@code session} and {@code engine}. */
@NullMarked
package org.incrementaljdbc.state;

import org.jspecify.annotations.NullMarked;

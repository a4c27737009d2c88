/** A narrated first run: create an incremental table, change its source, refresh. */
@NullMarked
package org.incrementaljdbc.examples.quickstart;

import org.jspecify.annotations.NullMarked;

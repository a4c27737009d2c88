/** One try at one statement on one table: its transaction, lock, steps and retries. */
@NullMarked
package org.incrementaljdbc.run;

import org.jspecify.annotations.NullMarked;

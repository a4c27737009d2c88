/** The one place where SQL is sent, with its cancelling, deadline and logging. Uses only {@code error} and {@code progress}. */
@NullMarked
package org.incrementaljdbc.session;

import org.jspecify.annotations.NullMarked;

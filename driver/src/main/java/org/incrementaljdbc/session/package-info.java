/** The one place where SQL is sent, with its cancelling, deadline and logging. Uses nothing else of ours. */
@NullMarked
package org.incrementaljdbc.session;

import org.jspecify.annotations.NullMarked;

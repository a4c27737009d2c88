/** The errors that users see. Uses nothing else. */
@NullMarked
package org.incrementaljdbc.error;

import org.jspecify.annotations.NullMarked;

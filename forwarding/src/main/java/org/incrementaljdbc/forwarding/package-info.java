/** A build step that completes the driver's abstract JDBC wrappers. Nothing here is needed at run time. */
@NullMarked
package org.incrementaljdbc.forwarding;

import org.jspecify.annotations.NullMarked;

/**
 * The JDBC wrappers. They hand our statements to the interpreter and everything else, untouched, to the real driver.
 *
 * <p>Only behaviour is written here. The classes are abstract in source; the build adds the methods that merely
 * forward to a {@code @Delegate} field, and the bodies of the {@code native} factories.
 */
@NullMarked
package org.incrementaljdbc.proxy;

import org.jspecify.annotations.NullMarked;

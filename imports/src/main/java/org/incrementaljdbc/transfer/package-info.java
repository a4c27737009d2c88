/**
 * What IMPORT needs of the engine at each end, and the form in which rows travel between them. Uses {@code session}.
 *
 * <p>A value travels as text, so no Java type, driver setting or time zone of the JVM can round or shift it.
 */
@NullMarked
package org.incrementaljdbc.transfer;

import org.jspecify.annotations.NullMarked;

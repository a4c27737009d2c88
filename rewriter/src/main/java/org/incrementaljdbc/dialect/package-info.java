/** The few operations that plans are made of, as SQL text. Each engine has a package below this one. */
@NullMarked
package org.incrementaljdbc.dialect;

import org.jspecify.annotations.NullMarked;

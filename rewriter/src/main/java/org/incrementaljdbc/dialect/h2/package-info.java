/** H2's SQL. */
@NullMarked
package org.incrementaljdbc.dialect.h2;

import org.jspecify.annotations.NullMarked;

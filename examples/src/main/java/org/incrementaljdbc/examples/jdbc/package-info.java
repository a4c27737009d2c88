/** The main job with nothing but JDBC. */
@NullMarked
package org.incrementaljdbc.examples.jdbc;

import org.jspecify.annotations.NullMarked;

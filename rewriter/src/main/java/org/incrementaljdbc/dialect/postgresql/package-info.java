/** PostgreSQL's SQL, from version 15 on. */
@NullMarked
package org.incrementaljdbc.dialect.postgresql;

import org.jspecify.annotations.NullMarked;

/** IMPORT from and into PostgreSQL, with COPY. */
@NullMarked
package org.incrementaljdbc.imports.postgresql;

import org.jspecify.annotations.NullMarked;

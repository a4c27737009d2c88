/** IMPORT: stages another database's rows, and leaves the writing to a refresh. */
@NullMarked
package org.incrementaljdbc.imports;

import org.jspecify.annotations.NullMarked;

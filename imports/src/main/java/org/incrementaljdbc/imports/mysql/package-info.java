/** IMPORT from and into MariaDB and MySQL, with streamed results and INSERTs of many rows. */
@NullMarked
package org.incrementaljdbc.imports.mysql;

import org.jspecify.annotations.NullMarked;

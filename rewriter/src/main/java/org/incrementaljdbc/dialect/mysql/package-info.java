/** The SQL of MariaDB and MySQL, in the forms that both take. */
@NullMarked
package org.incrementaljdbc.dialect.mysql;

import org.jspecify.annotations.NullMarked;

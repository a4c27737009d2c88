/** What needs JDBC on MariaDB and MySQL, through either one's driver: the catalog, locks, and undoing DDL that has committed. */
@NullMarked
package org.incrementaljdbc.engine.mysql;

import org.jspecify.annotations.NullMarked;

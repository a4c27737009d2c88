/** The traps of MariaDB and MySQL. */
package org.incrementaljdbc.conformance.mysql;

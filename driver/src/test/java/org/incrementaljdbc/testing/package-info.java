/** The harness of the black-box suites: engines, empty schemas and connections. It uses JDBC and the public API alone. */
package org.incrementaljdbc.testing;

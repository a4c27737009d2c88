/** The promises that rest on PostgreSQL's own features, and its traps. */
package org.incrementaljdbc.conformance.postgresql;

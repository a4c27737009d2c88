/** The promises of the language, by topic, checked through JDBC alone on every engine. */
package org.incrementaljdbc.conformance;

/** Spark on Delta Lake, through Hive's JDBC driver and the Thrift server. Uses {@code engine.lakehouse}. */
@NullMarked
package org.incrementaljdbc.engine.spark;

import org.jspecify.annotations.NullMarked;

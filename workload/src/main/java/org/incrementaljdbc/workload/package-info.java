/**
 * Loads TPC-H or TPC-DS tables into a throwaway schema and changes them round by round. It knows the driver only by its URL.
 *
 * <p>The data comes from io.trino.tpch and io.trino.tpcds, ports of the Transaction Processing Performance Council's
 * generators.
 */
@NullMarked
package org.incrementaljdbc.workload;

import org.jspecify.annotations.NullMarked;

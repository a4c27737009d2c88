/**
 * Loads TPC-H tables into a throwaway schema and changes them round by round. It knows the driver only by its URL.
 *
 * <p>The data comes from io.trino.tpch, a port of the Transaction Processing Performance Council's generator.
 */
@NullMarked
package org.incrementaljdbc.workload;

import org.jspecify.annotations.NullMarked;

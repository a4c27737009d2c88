/** Times refreshes beside their baselines on one server, through JDBC alone, and checks every result. */
@NullMarked
package org.incrementaljdbc.benchmarks;

import org.jspecify.annotations.NullMarked;

/** What the wrapper adds to SQL that is none of ours, beside other wrapping drivers. */
@NullMarked
package org.incrementaljdbc.benchmarks.passthrough;

import org.jspecify.annotations.NullMarked;

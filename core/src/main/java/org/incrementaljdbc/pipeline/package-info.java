/** Which incremental tables there are, and which reads which. It only looks. Uses {@code state} and {@code engine}. */
@NullMarked
package org.incrementaljdbc.pipeline;

import org.jspecify.annotations.NullMarked;

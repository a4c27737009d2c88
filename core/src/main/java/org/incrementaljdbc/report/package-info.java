/** What a statement of ours returns. */
@NullMarked
package org.incrementaljdbc.report;

import org.jspecify.annotations.NullMarked;

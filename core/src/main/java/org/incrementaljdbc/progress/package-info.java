/** Public API: how an application hears of long work. Uses nothing else of ours. */
@NullMarked
package org.incrementaljdbc.progress;

import org.jspecify.annotations.NullMarked;

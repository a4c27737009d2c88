/** H2, for the tests of applications that run on another engine. Its DDL commits, and it has neither owners nor change logs. */
@NullMarked
package org.incrementaljdbc.engine.h2;

import org.jspecify.annotations.NullMarked;

/** Lets Flyway take our URL. Only Flyway loads it. */
@NullMarked
package org.incrementaljdbc.flyway;

import org.jspecify.annotations.NullMarked;

/** What a refresh needs of a database beyond SQL text. Each engine has a package below this one. Uses {@code session}. */
@NullMarked
package org.incrementaljdbc.engine;

import org.jspecify.annotations.NullMarked;
